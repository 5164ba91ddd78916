from ebrl.learners.actor cimport NaturalActor
from ebrl.learners.layered_learner cimport LayeredLearner
from ebrl.policies.weights cimport Phi, Weights


cdef class ActorCritic(LayeredLearner):
    cdef NaturalActor actor
    cdef double alpha0, forgetting
    cdef bint tracks_average, normalises_alpha, scales_rewards
    cdef readonly double average_reward
    cdef double mean_square  # of the critic's features
    cdef double discounted_return, return_mean, return_squares
    cdef Weights scratch

    cdef double critic_rate(self, const Phi* features) noexcept nogil
    cdef double normalised_rate(self, double squared_length) noexcept nogil
    cdef double excess_reward(self, double reward, double zeta) noexcept nogil
    cdef void forget(self) noexcept nogil
    cdef void step_actor(self, double delta) noexcept nogil
