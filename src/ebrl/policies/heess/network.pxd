from ebrl.policies.heess.layered cimport LayeredPolicy
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.visits cimport Visit, Visits
from ebrl.policies.sparse cimport Sparse


cdef class Network(LayeredPolicy):
    cdef float* products
    cdef double* choice_probabilities
    cdef Sparse error

    cdef void choose(self, Visit* visit) noexcept nogil


cdef void forward(const Visits* visits) noexcept nogil
cdef void mean_features(const Visits* visits, Phis* phi) noexcept nogil
cdef void compute_score(const Visits* visits, Phis* psi) noexcept nogil
