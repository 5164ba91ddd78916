from ebrl.learners.heess.actor cimport Actor
from ebrl.learners.heess.extensions cimport Extensions
from ebrl.learners.team cimport TeamMember
from ebrl.policies.heess.layered cimport LayeredPolicy
from ebrl.policies.heess.visits cimport Visit
from ebrl.policies.heess.weights cimport Weights


cdef class LayeredAgent(TeamMember):
    cdef LayeredPolicy model
    cdef Visit[2] visits
    cdef Visit* now
    cdef Visit* next
    cdef int draws_per_state
    cdef double steps, beta0, decay_steps

    cdef int* choices_of(self, int draw) noexcept nogil
    cdef void copy_theta(self, Weights* copy) noexcept nogil


cdef class ActorCriticAgent(LayeredAgent):
    cdef Actor actor
    cdef Weights v  # of the state value; empty for EQNAC, which has none
    cdef double alpha0
    cdef bint tracks_average
    cdef readonly double average_reward
    cdef Extensions ours

    cdef int add_state_value(self, int inputs, int units, int hidden) except -1
