from ebrl.kernels.memory cimport Memory
from ebrl.policies.weights cimport Phi, Sparse, Weights


cdef class NaturalActor:
    cdef Memory memory
    cdef Weights theta, stored_w
    cdef bint lazy
    cdef double w_scale, travelled
    cdef double* stamps

    cdef void catch_up(self, const Sparse* state) noexcept nogil
    cdef void catch_up_all(self) noexcept nogil
    cdef float dot_w(self, const Phi* phi) noexcept nogil
    cdef void add_to_w(self, double scale, const Phi* phi) noexcept nogil
    cdef void add_weights_to_w(self, double scale, Weights direction) noexcept nogil
    cdef void shrink_w(self, double factor) noexcept nogil
    cdef void follow_w(self, double beta) noexcept nogil
