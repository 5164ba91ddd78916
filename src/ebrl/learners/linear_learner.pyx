"""What the thesis's control algorithms share. Each of them only gives its `Increment`, from

    rho = pi(a|s) / b(a|s),    delta = r + gamma sum_k pi(k|s') Q(s', k) - Q(s, a),    u = w' psi(s, a).

The target pi is Boltzmann if the algorithm has a target temperature, the behaviour b if it is on-policy, and
greedy otherwise.
"""

from libc.math cimport M_E, isfinite, log

import numpy as np
from gymnasium.spaces import Discrete

from ebrl.kernels.streams import stream_key
from ebrl.policies.architecture import LinearArchitecture

from ebrl.kernels.memory cimport Memory, from_array, to_array
from ebrl.kernels.random cimport categorical
from ebrl.kernels.signals cimport Observation, split_joint
from ebrl.policies.exploration cimport explore, softmax
from ebrl.policies.features cimport psi_add, psi_dot


cdef class LinearLearner(Agent):
    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        self.alpha, self.beta, self.gamma = settings.alpha, getattr(settings, "beta", 0), settings.gamma
        self.target_temperature = getattr(settings, "target_temperature", 0)
        if settings.exploration == "boltzmann":
            self.behaviour_temperature = settings.behaviour_temperature
        else:
            self.epsilon = settings.epsilon
        architecture = LinearArchitecture(grid=settings.grid, temperature=self.target_temperature)
        self.model = LinearPolicy(interface, architecture)
        self.model.reseed(stream_key(seed, "actions"))
        self.actions, self.glie_visits = self.model.basis.actions, settings.glie_visits or 0
        self.w = self.memory.doubles(self.model.basis.size)
        if self.glie_visits:
            self.visits = self.memory.doubles(self.model.basis.size)
        self.behaviour = self.memory.doubles(self.actions)
        self.now.q, self.now.target = self.memory.doubles(self.actions), self.memory.doubles(self.actions)
        self.next.q, self.next.target = self.memory.doubles(self.actions), self.memory.doubles(self.actions)
        self.model.basis.allocate(&self.now.psi)
        self.model.basis.allocate(&self.next.psi)

    cdef void rule(self, double rho, double delta, double u, Increment* step) noexcept nogil:
        """Sets the coefficients of `step` that are not 0."""
        with gil:
            raise NotImplementedError

    cdef void evaluate(self, Look* look) noexcept nogil:
        cdef int k
        for k in range(self.actions):
            look.q[k] = psi_dot(&look.psi, k, self.model.weights)

    cdef void behave(self, const Look* look, double* probabilities) noexcept nogil:
        """With `glie_visits`, epsilon falls as 1 / n(s) and the temperature as 1 / log n(s) (definition 8).

        Visits are counted by the first active feature: per state where features are one-hot, else all together.
        """
        cdef double temperature = self.behaviour_temperature, epsilon = self.epsilon, experience
        if self.glie_visits and look.psi.count:
            experience = self.visits[look.psi.index[0]] / self.glie_visits
            temperature, epsilon = temperature / log(M_E + experience), epsilon / (1 + experience)
        explore(look.q, self.actions, temperature, epsilon, probabilities)

    cdef void look_ahead(self) noexcept nogil:
        """Sets the policy at s' under which delta is taken."""
        if self.on_policy:
            self.behave(&self.next, self.next.target)
        else:
            softmax(self.next.q, self.actions, self.target_temperature, self.next.target)

    cdef int next_action(self) noexcept nogil:
        return categorical(&self.model.rng, self.behaviour, self.actions)

    cdef void choose(self, int* action) noexcept nogil:
        self.evaluate(&self.now)
        self.behave(&self.now, self.behaviour)
        self.taken = self.next_action()
        if self.glie_visits and self.now.psi.count:
            self.visits[self.now.psi.index[0]] += 1
        split_joint(self.signals.group, self.signals.groups, self.taken, action)

    cdef void update(
        self, double reward, bint continues, double weight, double* theta_out, double* w_out
    ) noexcept nogil:
        """Adds `weight` times one transition's update to the outputs. All is read before anything is written."""
        cdef int k, a = self.taken
        cdef double rho = 1, next_value = 0, rate = weight * self.alpha, share
        cdef Increment step = Increment(0, 0, 0, 0, 0)
        if self.target_temperature > 0:
            softmax(self.now.q, self.actions, self.target_temperature, self.now.target)
            rho = self.now.target[a] / self.behaviour[a]
        if continues:
            for k in range(self.actions):
                next_value += self.next.target[k] * self.next.q[k]
        cdef double delta = reward + self.gamma * next_value - self.now.q[a]
        self.rule(rho, delta, psi_dot(&self.now.psi, a, self.w), &step)
        self.diverged |= not isfinite(step.psi + step.mean_next + step.score)

        if self.target_temperature > 0:
            step.score /= self.target_temperature
            step.slope_next /= self.target_temperature
        psi_add(&self.now.psi, a, rate * (step.psi + step.score), theta_out)
        psi_add(&self.now.psi, a, weight * self.beta * step.auxiliary, w_out)
        if step.score != 0:
            for k in range(self.actions):
                psi_add(&self.now.psi, k, -rate * step.score * self.now.target[k], theta_out)
        if continues and (step.mean_next != 0 or step.slope_next != 0):
            for k in range(self.actions):
                share = step.mean_next + step.slope_next * (self.next.q[k] - next_value)
                psi_add(&self.next.psi, k, rate * self.next.target[k] * share, theta_out)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        self.model.basis.encode(observation, &self.now.psi)
        self.choose(action)
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        if observation == NULL:
            self.update(reward, False, 1, self.model.weights, self.w)
            return 0
        self.model.basis.encode(observation, &self.next.psi)
        self.evaluate(&self.next)
        self.look_ahead()
        self.update(reward, True, 1, self.model.weights, self.w)
        self.now, self.next = self.next, self.now
        self.choose(action)
        return 0

    def sweep(self, transitions, rewards, state_weights):
        """One simultaneous update by the mean increment under d(s) b(a|s) p(s'|s, a), on a Discrete task."""
        cdef int s, s_next, i, states = self.signals.inputs, size = self.model.basis.size
        cdef Py_ssize_t entry, entries = <Py_ssize_t>states * self.actions * states
        cdef double one = 1, weight
        cdef Memory memory = Memory()
        cdef double* p = memory.doubles(entries)
        cdef double* r = memory.doubles(entries)
        cdef double* d = memory.doubles(states)
        cdef double* theta_step = memory.doubles(size)
        cdef double* w_step = memory.doubles(size)
        cdef Observation state = Observation(1, &s, &one), next_state = Observation(1, &s_next, &one)
        from_array(transitions, p, entries, "d")
        from_array(rewards, r, entries, "d")
        from_array(state_weights, d, states, "d")
        for s in range(states):
            self.model.basis.encode(&state, &self.now.psi)
            self.evaluate(&self.now)
            self.behave(&self.now, self.behaviour)
            for s_next in range(states):
                self.model.basis.encode(&next_state, &self.next.psi)
                self.evaluate(&self.next)
                LinearLearner.look_ahead(self)  # the mean of SARSA's sampled look
                for i in range(self.actions):
                    self.taken, entry = i, (<Py_ssize_t>s * self.actions + i) * states + s_next
                    weight = d[s] * self.behaviour[i] * p[entry]
                    if weight != 0:  # where b has underflowed, rho would be 0 / 0
                        self.update(r[entry], True, weight, theta_step, w_step)
        for i in range(size):
            self.model.weights[i] += theta_step[i]
            self.w[i] += w_step[i]

    def replay(self, state, int action, double reward, next_state):
        """Learns from a given transition, as if the behaviour policy had chosen its (joint) action."""
        if not 0 <= action < self.actions:
            raise ValueError(f"there is no action {action}")
        self.begin(state)
        self.taken = action
        self.step(reward, next_state)

    def policy(self):
        """The policy whose values are being learned. GLIE's decay is left out."""
        architecture = self.model.architecture
        if self.on_policy:
            architecture = architecture.model_copy(
                update={"temperature": self.behaviour_temperature, "epsilon": self.epsilon}
            )
        copy = LinearPolicy(self.model.interface, architecture)
        copy.theta = self.model.theta
        return copy

    def measures(self):
        largest, total = self.model.norms()
        interface = self.model.interface
        table = interface.feature_table
        if table is not None:
            with np.errstate(all="ignore"):
                largest = float(np.abs(table @ self.model.theta).max())
        one_hot = self.model.architecture.grid is not None or isinstance(interface.observation_space, Discrete)
        return {"max_abs_q" if one_hot or table is not None else "max_abs_theta": largest, "theta_l1": total}

    @property
    def auxiliary_weights(self):
        return to_array(self.w, self.model.basis.size, "d")

    @auxiliary_weights.setter
    def auxiliary_weights(self, values):
        from_array(values, self.w, self.model.basis.size, "d")
