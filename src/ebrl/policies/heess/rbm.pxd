from ebrl.policies.heess.enumeration cimport Enumerator
from ebrl.policies.heess.gibbs cimport GibbsSampler
from ebrl.policies.heess.layered cimport LayeredPolicy, Visit
from ebrl.policies.weights cimport Phi, Weights


cdef class RBM(LayeredPolicy):
    cdef float temperature
    cdef readonly bint exact
    cdef Enumerator enumerator
    cdef GibbsSampler gibbs
    cdef Phi phi
    cdef Weights scratch

    cdef void condition(self, Visit* visit) noexcept nogil
    cdef void infer(self, Visit* visit, int first, int count) noexcept nogil
    cdef float free_energy_of(self, const Visit* visit) noexcept nogil
    cdef void mean_features(self, const Visit* visit, int first, int count, Phi* phi) noexcept nogil
    cdef void estimate_score(self, const Visit* visit, int first, int count, Phi* psi) noexcept nogil
