from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation, Signals
from ebrl.policies.sparse cimport Sparse


cdef class InputScaler:
    cdef Memory memory
    cdef Signals signals
    cdef bint adaptive
    cdef double seen, bound
    cdef double* shift
    cdef double* scale
    cdef double* squares

    cdef void adapt(self, const Observation* observation) noexcept nogil
    cdef void encode(self, const Observation* observation, Sparse* state) noexcept nogil
