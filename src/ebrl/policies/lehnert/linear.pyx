"""A Boltzmann, greedy or epsilon-greedy policy over linear action values Q(s, a) = theta' psi(s, a)."""

import numpy as np
from gymnasium.spaces import Discrete

from ebrl.policies.lehnert.features import make_features

from ebrl.kernels.memory cimport from_array, to_array
from ebrl.kernels.random cimport categorical
from ebrl.kernels.signals cimport join_action, split_joint
from ebrl.policies.lehnert.exploration cimport explore
from ebrl.policies.lehnert.features cimport psi_add, psi_dot


cdef class LinearPolicy(CompiledPolicy):
    def __cinit__(self, interface, architecture):
        self.basis = make_features(interface, architecture.grid)
        self.temperature, self.epsilon = architecture.temperature, architecture.epsilon
        self.weights = self.memory.doubles(self.basis.size)
        self.q, self.p = self.memory.doubles(self.basis.actions), self.memory.doubles(self.basis.actions)
        self.basis.allocate(&self.psi)
        if interface.initial_theta is not None:
            self.theta = interface.initial_theta

    cdef void weigh(self, const Observation* observation) noexcept nogil:
        cdef int k
        self.basis.encode(observation, &self.psi)
        for k in range(self.basis.actions):
            self.q[k] = psi_dot(&self.psi, k, self.weights)
        explore(self.q, self.basis.actions, self.temperature, self.epsilon, self.p)

    cdef void act(self, const Observation* observation, int* action) noexcept nogil:
        self.weigh(observation)
        split_joint(self.signals.group, self.signals.groups, categorical(&self.rng, self.p, self.basis.actions), action)

    def probabilities(self, state):
        self.weigh(self.read(state))
        return to_array(self.p, self.basis.actions, "d")

    def greedy(self, state, mask=None):
        """By the action values, which a high temperature or an epsilon of 1 would hide."""
        split_joint(self.signals.group, self.signals.groups, np.argmax(self.action_values(state)), self.action)
        return self.signals.flat_action(self.action)

    def action_values(self, state):
        self.weigh(self.read(state))
        return to_array(self.q, self.basis.actions, "d")

    def features(self, state, action):
        """psi(s, a), the gradient of Q(s, a) with respect to `theta`."""
        cdef double[::1] dense = np.zeros(self.basis.size)
        self.basis.encode(self.read(state), &self.psi)
        self.signals.read_action(action, self.action)
        psi_add(&self.psi, join_action(self.signals.group, self.signals.groups, self.action), 1, &dense[0])
        return dense.base

    def measures(self):
        """The summed magnitude of `theta`, and the largest action value or, where that is unknown, weight."""
        sizes, table = np.abs(<double[:self.basis.size]>self.weights), self.interface.feature_table
        with np.errstate(all="ignore"):
            total = float(sizes.sum())
            largest = float((sizes if table is None else np.abs((table * self.theta).sum(axis=2))).max())
        one_hot = self.architecture.grid is not None or isinstance(self.interface.observation_space, Discrete)
        return {"max_abs_q" if one_hot or table is not None else "max_abs_theta": largest, "theta_l1": total}

    @property
    def theta(self):
        """A copy of the parameters. Assign to it to change them."""
        return to_array(self.weights, self.basis.size, "d")

    @theta.setter
    def theta(self, values):
        from_array(values, self.weights, self.basis.size, "d")

    def arrays(self):
        return {"theta": self.theta}

    def load(self, arrays):
        self.theta = arrays["theta"]
