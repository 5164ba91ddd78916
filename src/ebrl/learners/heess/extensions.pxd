from ebrl.kernels.memory cimport Memory
from ebrl.learners.heess.actor cimport Actor
from ebrl.policies.heess.layered cimport LayeredPolicy
from ebrl.policies.heess.phi cimport Phi
from ebrl.policies.heess.weights cimport Weights


cdef class Extensions:
    cdef Memory memory
    cdef LayeredPolicy policy
    cdef Actor* actor
    cdef bint are_on, normalises_alpha, scales_rewards
    cdef double gamma, forgetting, entropy_bonus, trace_decay
    cdef double mean_square  # of the critic's features
    cdef double discounted_return, return_mean, return_squares
    cdef double surprise  # -log pi of the action under way
    cdef Weights scratch, trace

    cdef int attach(self, Actor* actor, const Weights* critic) except -1
    cdef void start_episode(self) noexcept nogil
    cdef void note_action(self, const int* action) noexcept nogil
    cdef double take_reward(self, double reward, double steps) noexcept nogil
    cdef double critic_rate(self, double alpha, const Phi* features, double steps) noexcept nogil
    cdef void forget(self, double beta0, double slowdown) noexcept nogil
    cdef void credit_earlier_actions(self, double step, const Phi* psi) noexcept nogil
