from cpython.ref cimport PyObject

from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport Observation, Signals

cdef enum:
    MOST_RUNS = 8  # that act or learn together


cdef class CompiledPolicy:
    cdef readonly object interface, architecture
    cdef Memory memory
    cdef Signals signals
    cdef Random rng
    cdef Observation observation
    cdef int* action

    cdef void act(self, const Observation* observation, int* action) noexcept nogil
    cdef void act_together(self, PyObject** policies, const Observation** seen, int** actions, int runs) noexcept nogil
    cdef const Observation* read(self, object state, object mask=*) except NULL
