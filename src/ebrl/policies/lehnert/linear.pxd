from ebrl.kernels.numbers cimport number
from ebrl.kernels.signals cimport Observation
from ebrl.policies.compiled cimport CompiledPolicy
from ebrl.policies.lehnert.features cimport Features, Psi
from ebrl.spaces.allowed cimport AllowedActions


cdef struct Place:
    # A state, as a linear policy sees it.
    Psi psi
    const unsigned char* allowed  # a flag for each joint action, or NULL if all are allowed
    unsigned char* flag_buffer


cdef class LinearPolicy(CompiledPolicy):
    cdef Features basis
    cdef AllowedActions allowed_actions
    cdef double* weights
    cdef double temperature, epsilon
    cdef Place place
    # A number for each action, of which one lane is used
    cdef number* q
    cdef number* p

    cdef int allocate(self, Place* place) except -1
    cdef void weigh(self, const Observation* observation) noexcept nogil
    cdef object first_lanes(self, const number* numbers)


cdef inline void locate(LinearPolicy policy, const Observation* observation, Place* place) noexcept nogil:
    policy.basis.encode(observation, &place.psi)
    if observation.legal == NULL:
        place.allowed = policy.allowed_actions.under_constraints
    else:
        place.allowed = policy.allowed_actions.under(observation.legal, place.flag_buffer)
