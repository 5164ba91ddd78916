from ebrl.learners.heess.actor cimport NaturalActor
from ebrl.policies.heess.enumeration cimport Enumerator
from ebrl.policies.weights cimport Phi, Weights


cdef class Extensions:
    cdef double gamma, forgetting, entropy_bonus, trace_decay
    cdef bint tracks_average, normalises_alpha, scales_rewards
    cdef double mean_square  # of the critic's features
    cdef double discounted_return, return_mean, return_squares
    cdef double surprise  # -log pi of the action under way
    cdef Weights scratch, trace
    cdef Enumerator enumerator

    cdef void start_episode(self) noexcept nogil
    cdef void note_action(self, const int* action) noexcept nogil
    cdef double take_reward(self, double reward, long long steps) noexcept nogil
    cdef double critic_rate(self, double alpha, const Phi* features, long long steps) noexcept nogil
    cdef void forget(self, NaturalActor actor, double beta0, double slowdown) noexcept nogil
    cdef void credit_earlier_actions(self, NaturalActor actor, double step, const Phi* psi) noexcept nogil
