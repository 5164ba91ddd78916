from ebrl.learners.heess.actor cimport NaturalActor
from ebrl.learners.heess.extensions cimport Extensions
from ebrl.learners.heess.layered_learner cimport LayeredLearner
from ebrl.policies.weights cimport Phi, Weights


cdef class ActorCritic(LayeredLearner):
    cdef NaturalActor actor
    cdef double alpha0
    cdef readonly double average_reward
    cdef Extensions ours  # None in the replication

    cdef double critic_rate(self, const Phi* features) noexcept nogil
    cdef void update_average_reward(self, double reward, double zeta) noexcept nogil
    cdef double td_error(self, double reward, double value, double next_value) noexcept nogil
    cdef void update_w(self, double step, const Phi* direction) noexcept nogil
    cdef void update_theta(self, double error) noexcept nogil


cdef class NATDAC(ActorCritic):
    cdef Weights v
    cdef Phi f, f_next

    cdef double update_state_value(self, double reward, double alpha, bint continues) noexcept nogil
