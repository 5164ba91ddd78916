"""Our extensions of the actor-critics, none of which is in the paper. docs/parameters.md describes each setting."""

from libc.math cimport sqrt

cimport cython

from ebrl.kernels.matrices cimport log_float
from ebrl.kernels.state cimport State
from ebrl.learners.heess.actor cimport add_weights_to_w, shrink_w
from ebrl.policies.heess.phi cimport add_one, dot_one
from ebrl.policies.heess.rbm cimport RBM
from ebrl.policies.heess.weights cimport keep_weights, multiply, zeros_like

OFF = {
    "gamma": 1, "average_reward": True, "forgetting": 0, "normalise_alpha": False, "scale_rewards": False,
    "entropy_bonus": 0, "trace_decay": 0,
}


cdef double squared_length(const Phi* features, Weights* scratch) noexcept nogil:
    cdef int i
    cdef double total = 0
    if scratch.hidden:
        multiply(scratch, 0)
        add_one(scratch, 1, features)
        return dot_one(scratch, features)
    for i in range(features.state.count):  # fixed features, which are sparse and may be very many
        total += features.state.value[i] * features.state.value[i]
    return total


@cython.final
cdef class Extensions:
    """One run's. Each method does nothing where its extension is off."""

    def __cinit__(self, settings, LayeredPolicy policy not None):
        chosen = {name: getattr(settings, name, off) for name, off in OFF.items()}
        self.memory, self.policy, self.are_on = Memory(), policy, chosen != OFF
        self.gamma, self.entropy_bonus = chosen["gamma"], chosen["entropy_bonus"]
        self.normalises_alpha, self.scales_rewards = chosen["normalise_alpha"], chosen["scale_rewards"]
        self.forgetting, self.trace_decay = chosen["forgetting"], chosen["trace_decay"]
        if self.entropy_bonus > 0 and not policy.exact:
            raise ValueError("entropy_bonus needs the exact sampler, which knows each action's probability")

    cdef int attach(self, Actor* actor, const Weights* critic) except -1:
        """`critic` holds the weights on the features that set the critic's rate."""
        self.actor = actor
        if self.normalises_alpha:
            self.scratch = zeros_like(self.memory, critic)
        if self.trace_decay > 0:
            self.trace = zeros_like(self.memory, actor.theta)
        return 0

    cdef void start_episode(self) noexcept nogil:
        self.discounted_return = 0
        if self.trace_decay > 0:
            multiply(&self.trace, 0)

    cdef void note_action(self, const int* action) noexcept nogil:
        """Call it while the sampler still holds the probabilities from which the action was drawn."""
        if self.entropy_bonus > 0:
            self.surprise = -log_float(<float>(<RBM>self.policy).probability(action))

    cdef double take_reward(self, double reward, double steps) noexcept nogil:
        """The reward with its entropy bonus, divided by the running deviation of the discounted return."""
        cdef double deviation, count = steps + 1
        reward += self.entropy_bonus * self.surprise
        if not self.scales_rewards:
            return reward
        self.discounted_return = self.gamma * self.discounted_return + reward
        deviation = self.discounted_return - self.return_mean
        self.return_mean += deviation / count
        self.return_squares += deviation * (self.discounted_return - self.return_mean)
        return min(max(reward / sqrt((1 + self.return_squares) / count), -10), 10)

    cdef double critic_rate(self, double alpha, const Phi* features, double steps) noexcept nogil:
        """Divides by the features' squared length, or by its running mean, which this call advances."""
        if not self.normalises_alpha:
            return alpha
        cdef double square = squared_length(features, &self.scratch)
        self.mean_square += (square - self.mean_square) / min(steps + 1, 1000.0)
        return alpha / max(1.0, square, self.mean_square)

    cdef void forget(self, double beta0, double slowdown) noexcept nogil:
        if self.forgetting > 0:
            shrink_w(self.actor, 1 - self.forgetting * beta0 / slowdown)

    cdef void credit_earlier_actions(self, double step, const Phi* psi) noexcept nogil:
        """An eligibility trace of the episode's earlier scores takes a share of this step's TD error."""
        if self.trace_decay > 0:
            multiply(&self.trace, <float>(self.gamma * self.trace_decay))
            add_weights_to_w(self.actor, step, &self.trace)
            add_one(&self.trace, 1, psi)

    def keep(self, State state not None):
        state.keep("mean_square", &self.mean_square, 1, "d")
        state.keep("discounted_return", &self.discounted_return, 1, "d")
        state.keep("return_mean", &self.return_mean, 1, "d")
        state.keep("return_squares", &self.return_squares, 1, "d")
        state.keep("surprise", &self.surprise, 1, "d")
        if self.trace_decay > 0:
            keep_weights(state, "trace", &self.trace)
