"""What the three natural actor-critics share: the rates, the average reward and the actor."""

from libc.math cimport isfinite, pow, sqrt

from ebrl.kernels.signals cimport Observation
from ebrl.policies.layered cimport LayeredPolicy, Visit


cdef class ActorCritic(LayeredLearner):
    cdef int adopt(self, LayeredPolicy model, object settings, object seed, int draws) except -1:
        LayeredLearner.adopt(self, model, settings, seed, draws)
        self.actor = NaturalActor(model.weights)
        self.alpha0, self.forgetting = settings.alpha, settings.forgetting
        self.tracks_average, self.scales_rewards = settings.average_reward, settings.scale_rewards
        self.average_reward = settings.initial_average_reward if self.tracks_average else 0
        self.normalises_alpha = settings.normalise_alpha
        if self.normalises_alpha:
            self.scratch = Weights(model.weights.inputs, model.weights.units, model.weights.hidden)
        return 0

    cdef void draw(self, Visit* visit) noexcept nogil:
        self.actor.catch_up(&visit.state)
        LayeredLearner.draw(self, visit)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        self.discounted_return = 0
        return LayeredLearner.start(self, observation, action)

    cdef double critic_rate(self, const Phi* features) noexcept nogil:
        """alpha_t, given the features of the critic's value."""
        if not self.normalises_alpha:
            return self.normalised_rate(0)
        self.scratch.multiply(0)
        self.scratch.add(1, features)
        return self.normalised_rate(self.scratch.dot(features))

    cdef double normalised_rate(self, double squared_length) noexcept nogil:
        # Decaying more slowly than beta_t keeps the critic the faster of the two time scales.
        cdef double slowdown = self.slowdown()
        cdef double alpha = self.alpha0 if slowdown == 1 else self.alpha0 * pow(slowdown, -2.0 / 3)
        if not self.normalises_alpha:
            return alpha
        self.mean_square += (squared_length - self.mean_square) / min(self.steps + 1, 1000)
        return alpha / max(1.0, squared_length, self.mean_square)

    cdef double excess_reward(self, double reward, double zeta) noexcept nogil:
        """Updates the average reward J (first line of eq. 18), and gives r - J."""
        cdef double deviation, count = self.steps + 1
        if self.scales_rewards:  # by the standard deviation of the discounted return
            self.discounted_return = self.gamma * self.discounted_return + reward
            deviation = self.discounted_return - self.return_mean
            self.return_mean += deviation / count
            self.return_squares += deviation * (self.discounted_return - self.return_mean)
            reward = min(max(reward / sqrt((1 + self.return_squares) / count), -10), 10)
        if self.tracks_average:
            self.average_reward = (1 - zeta) * self.average_reward + zeta * reward
        return reward - self.average_reward

    cdef void forget(self) noexcept nogil:
        if self.forgetting > 0:
            self.actor.shrink_w(1 - self.forgetting * self.beta0 / self.slowdown())

    cdef void step_actor(self, double delta) noexcept nogil:
        """Eq. 16, which ends a step. `delta` is the step's error, which shows a divergence first."""
        self.actor.follow_w(self.beta0 / self.slowdown())
        self.actor.catch_up(&self.next.state)
        self.steps += 1
        self.diverged |= not isfinite(delta)

    def policy(self):
        cdef LayeredPolicy copy = self.model.copy()
        self.actor.catch_up_copy(copy.weights)
        return copy

    @property
    def w(self):
        return self.actor.w
