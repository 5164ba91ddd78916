"""A Boltzmann, greedy or epsilon-greedy policy over linear action values Q(s, a) = theta' psi(s, a)."""

from libc.math cimport INFINITY, fabs

import numpy as np
from gymnasium.spaces import Discrete

from ebrl.policies.lehnert.features import make_features

from ebrl.kernels.memory cimport from_array, to_array
from ebrl.kernels.numbers cimport RUNS, lane, larger, number, same
from ebrl.kernels.random cimport uniform
from ebrl.kernels.reals cimport magnitude
from ebrl.kernels.signals cimport join_action, split_joint
from ebrl.policies.lehnert.exploration cimport boltzmann, greedy, invert, spread_epsilon
from ebrl.policies.lehnert.features cimport psi_add, psi_dot
from ebrl.spaces.allowed cimport nearest_allowed


cdef double sum_of_sizes(const double* x, int count, double* largest) noexcept nogil:
    """Sums by halves, in the order that NumPy's `sum` uses. It also raises `largest` to the largest size."""
    cdef int i, k, half = count // 16 * 8, whole = count // 8 * 8
    if count > 128:
        return sum_of_sizes(x, half, largest) + sum_of_sizes(x + half, count - half, largest)
    cdef number[8] sums
    cdef number size, most = same(largest[0])
    for k in range(8 // RUNS):
        sums[k] = same(0)
    for i in range(0, whole, 8):
        for k in range(8 // RUNS):
            size = magnitude((<const number*>(x + i))[k])
            sums[k], most = sums[k] + size, larger(size, most)
    cdef const double* s = <double*>sums
    cdef double total = ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]))
    for i in range(whole, count):
        total, most = total + fabs(x[i]), larger(same(fabs(x[i])), most)
    for k in range(RUNS):
        largest[0] = max(largest[0], lane(most, k))
    return total


cdef class LinearPolicy(CompiledPolicy):
    def __cinit__(self, interface, architecture):
        self.basis = make_features(interface, architecture.grid)
        self.allowed_actions = AllowedActions(interface, self.signals)
        self.temperature, self.epsilon = architecture.temperature, architecture.epsilon
        self.weights = self.memory.doubles(self.basis.size)
        self.q = <number*>self.memory.zeros(self.basis.actions, sizeof(number))
        self.p = <number*>self.memory.zeros(self.basis.actions, sizeof(number))
        self.allocate(&self.place)
        if interface.initial_theta is not None:
            self.theta = interface.initial_theta

    cdef int allocate(self, Place* place) except -1:
        place.allowed, place.flag_buffer = NULL, self.allowed_actions.new_flags()
        return self.basis.allocate(&place.psi)

    cdef void weigh(self, const Observation* observation) noexcept nogil:
        """Sets each action's value and probability."""
        cdef int k, actions = self.basis.actions
        cdef number* q = self.q
        cdef number* p = self.p
        locate(self, observation, &self.place)
        for k in range(actions):
            if self.place.allowed == NULL or self.place.allowed[k]:
                q[k] = same(psi_dot(&self.place.psi, k, self.weights))
            else:
                q[k] = same(-INFINITY)
        if self.temperature > 0:
            boltzmann(q, actions, same(1 / self.temperature), 1, p)
        else:
            greedy(q, actions, p)
        if self.epsilon > 0:
            spread_epsilon(q, actions, same(self.epsilon), p)

    cdef void act(self, const Observation* observation, int* action) noexcept nogil:
        self.weigh(observation)
        cdef int joint = <int>lane(invert(self.p, self.basis.actions, same(uniform(&self.rng))), 0)
        joint = nearest_allowed(self.place.allowed, self.basis.actions, joint)
        split_joint(self.signals.group, self.signals.groups, joint, action)

    cdef object first_lanes(self, const number* numbers):
        return to_array(numbers, self.basis.actions * RUNS, "d")[::RUNS].copy()

    def probabilities(self, state, mask=None):
        self.weigh(self.read(state, mask))
        return self.first_lanes(self.p)

    def greedy(self, state, mask=None):
        """By the action values, which a high temperature or an epsilon of 1 would hide."""
        cdef int joint = np.argmax(self.action_values(state, mask))
        joint = nearest_allowed(self.place.allowed, self.basis.actions, joint)
        split_joint(self.signals.group, self.signals.groups, joint, self.action)
        return self.signals.flat_action(self.action)

    def action_values(self, state, mask=None):
        self.weigh(self.read(state, mask))
        return self.first_lanes(self.q)

    def features(self, state, action):
        """psi(s, a), the gradient of Q(s, a) with respect to `theta`."""
        cdef double[::1] dense = np.zeros(self.basis.size)
        self.basis.encode(self.read(state), &self.place.psi)
        self.signals.read_action(action, self.action)
        psi_add(&self.place.psi, join_action(self.signals.group, self.signals.groups, self.action), 1, &dense[0])
        return dense.base

    def measures(self):
        """The summed magnitude of `theta`, and the largest action value or, where that is unknown, weight."""
        cdef double largest = 0, total = sum_of_sizes(self.weights, self.basis.size, &largest)
        table = self.interface.feature_table
        if table is not None:
            with np.errstate(all="ignore"):
                largest = np.abs((table * self.theta).sum(axis=2)).max()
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
