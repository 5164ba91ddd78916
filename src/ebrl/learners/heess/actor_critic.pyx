"""The equations that the three natural actor-critics share (Heess et al., sections 2 and 3).

Whatever we add to them is in extensions.pyx, and enters only through `ours`.
"""

from libc.math cimport isfinite

from ebrl.kernels.matrices cimport exp_float, log_float
from ebrl.kernels.signals cimport Observation
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport note_error
from ebrl.policies.heess.layered cimport LayeredPolicy, Visit


cdef inline double power(double x, double y) noexcept nogil:
    """In single precision. The C library's last digits vary between machines."""
    return exp_float(<float>(y * log_float(<float>x)))


cdef class ActorCritic(LayeredLearner):
    cdef int adopt(self, LayeredPolicy model, object settings, object seed, int draws) except -1:
        LayeredLearner.adopt(self, model, settings, seed, draws)
        self.actor, self.alpha0 = NaturalActor(model.weights, model.dense_states), settings.alpha
        self.average_reward = settings.initial_average_reward if settings.average_reward else 0
        return 0

    cdef double critic_rate(self, const Phi* features) noexcept nogil:
        """alpha_t. Decaying more slowly than beta_t keeps the critic the faster of the two time scales."""
        cdef double slowdown = self.slowdown()
        cdef double alpha = self.alpha0 if slowdown == 1 else self.alpha0 * power(slowdown, -2.0 / 3)
        return alpha if self.ours is None else self.ours.critic_rate(alpha, features, self.steps)

    cdef void update_average_reward(self, double reward, double zeta) noexcept nogil:
        """The first line of eq. 18."""
        if self.ours is None or self.ours.tracks_average:
            self.average_reward = (1 - zeta) * self.average_reward + zeta * reward

    cdef double td_error(self, double reward, double value, double next_value) noexcept nogil:
        """The second line of eq. 18."""
        if self.ours is not None:
            next_value *= self.ours.gamma
        return reward - self.average_reward + next_value - value

    cdef void update_w(self, double step, const Phi* direction) noexcept nogil:
        if self.ours is not None:
            self.ours.forget(self.actor, self.beta0, self.slowdown())
        self.actor.add_to_w(step, direction)

    cdef void update_theta(self, double error) noexcept nogil:
        """Eq. 16, which ends a step. The step's `error` shows a divergence first."""
        self.actor.follow_w(self.beta0 / self.slowdown())
        self.actor.catch_up(&self.next.state)
        self.steps += 1
        self.diverged |= not isfinite(error)

    cdef void draw(self, Visit* visit) noexcept nogil:
        self.actor.catch_up(&visit.state)
        LayeredLearner.draw(self, visit)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        LayeredLearner.start(self, observation, action)
        if self.ours is not None:
            self.ours.start_episode()
            self.ours.note_action(action)
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        if self.ours is None:
            return LayeredLearner.learn(self, reward, observation, action)
        LayeredLearner.learn(self, self.ours.take_reward(reward, self.steps), observation, action)
        if observation != NULL:
            self.ours.note_action(action)
        return 0

    def keep(self, State state not None):
        super().keep(state)
        self.actor.keep(state.within("actor"))
        state.keep("average_reward", &self.average_reward, 1, "d")
        if self.ours is not None:
            self.ours.keep(state.within("extensions"))

    def policy(self):
        cdef LayeredPolicy copy = self.model.copy()
        self.actor.catch_up_copy(copy.weights)
        return copy

    @property
    def w(self):
        return self.actor.w


cdef class NATDAC(ActorCritic):
    """An actor-critic that also learns the state value f(s)'v."""

    cdef double update_state_value(self, double reward, double alpha, bint continues) noexcept nogil:
        """Eq. 18 with zeta = alpha, for the features in `f` and `f_next`. Gives delta."""
        self.update_average_reward(reward, alpha)
        cdef double delta = self.td_error(reward, self.v.dot(&self.f), self.v.dot(&self.f_next) if continues else 0)
        self.v.add(<float>(alpha * delta), &self.f)
        note_error(self, delta)
        return delta

    def keep(self, State state not None):
        super().keep(state)
        self.v.vector = state.array("v", self.v.vector)

    @property
    def value_weights(self):
        return self.v.vector
