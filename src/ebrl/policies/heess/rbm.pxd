from ebrl.kernels.numbers cimport number
from ebrl.policies.heess.action_tables cimport Split, Tables
from ebrl.policies.heess.gibbs cimport GibbsSampler
from ebrl.policies.heess.layered cimport LayeredPolicy
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.visits cimport Draws, Visits
from ebrl.spaces.allowed cimport AllowedActions


cdef class RBM(LayeredPolicy):
    cdef float temperature
    cdef readonly bint exact
    cdef GibbsSampler gibbs
    cdef AllowedActions allowed_actions  # None until the actions are first enumerated
    cdef unsigned char* flag_buffer
    cdef Split split
    cdef Tables tables

    cdef int prepare_to_enumerate(self) except -1
    cdef Tables* tables_for(self, const unsigned char* legal) noexcept nogil
    cdef double probability(self, const int* action) noexcept nogil


cdef void condition(const Visits* visits) noexcept nogil
cdef void infer(const Visits* visits, Draws draws) noexcept nogil
cdef number free_energy(const Visits* visits) noexcept nogil
cdef void mean_features(const Visits* visits, Draws draws, Phis* phi) noexcept nogil
cdef void estimate_score(const Visits* visits, Draws draws, Phis* psi) noexcept nogil
