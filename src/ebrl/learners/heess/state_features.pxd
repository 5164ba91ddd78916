from libc.stdint cimport uint64_t

from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation
from ebrl.policies.sparse cimport Sparse


cdef class StateFeatures:
    cdef Memory memory
    cdef int size, capacity
    cdef float scale

    cdef void encode(self, const Observation* observation, const Sparse* state, Sparse* f) noexcept nogil


cdef class RandomFeatures(StateFeatures):
    cdef uint64_t key, view
