from ebrl.policies.heess.layered cimport LayeredPolicy, Visit
from ebrl.policies.weights cimport Phi, Sparse


cdef class Network(LayeredPolicy):
    cdef float* products
    cdef float* zeros
    cdef double* choice_probabilities
    cdef Sparse error

    cdef int allocate_output(self, Sparse* output) except -1
    cdef void forward(self, Visit* visit, Sparse* output) noexcept nogil
    cdef void choose(self, Visit* visit, const Sparse* output) noexcept nogil
    cdef void mean_features(self, const Visit* visit, const Sparse* output, Phi* phi) noexcept nogil
    cdef void compute_score(self, const Visit* visit, const Sparse* output, Phi* psi) noexcept nogil
