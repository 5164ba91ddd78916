"""What the RBM and the network share: inputs, one hidden layer, and the same set of parameters."""

from libc.math cimport sqrt

import math

import numpy as np

from ebrl.config import limits

from ebrl.kernels.matrices cimport log_float
from ebrl.kernels.memory cimport to_array
from ebrl.kernels.random cimport Random, seed_random, uniform
from ebrl.kernels.state cimport State
from ebrl.policies.weights cimport new_dense, new_sparse

SATURATED = 0.01  # this near to 0 or 1, a hidden unit has next to no gradient


cdef double normal(Random* rng) noexcept nogil:
    """By Marsaglia's polar method. NumPy's variates pass through the C library, whose last digits vary."""
    cdef double x = 0, y
    cdef float square = 0
    while not 0 < square < 1:
        x = 2 * uniform(rng) - 1
        y = 2 * uniform(rng) - 1
        square = <float>(x * x + y * y)
    return x * sqrt(-2 * log_float(square) / square)


cdef class LayeredPolicy(CompiledPolicy):
    def __cinit__(self, interface, architecture):
        self.weights = Weights(interface.inputs, interface.units, architecture.hidden)
        self.scaler = InputScaler(self.signals, interface.input_scale, architecture.scale_inputs)
        self.hidden_mask = self.memory.floats(self.weights.stride)
        for j in range(self.weights.hidden):
            self.hidden_mask[j] = 1
        self.dense_states = all(interface.is_real)
        self.dense_actions = all([group.binary for group in interface.groups])
        self.allocate(&self.visit, 1)

    cdef int allocate(self, Visit* visit, int draws) except -1:
        cdef int inputs = self.signals.inputs, groups = self.signals.groups
        visit.state = new_dense(self.memory, inputs) if self.dense_states else new_sparse(self.memory, inputs)
        visit.field = self.memory.floats(self.weights.stride)
        visit.hidden = self.memory.floats(draws * self.weights.stride)
        visit.units = <Sparse*>self.memory.zeros(draws, sizeof(Sparse))
        for k in range(draws):
            visit.units[k] = new_dense(self.memory, groups)
            visit.units[k].dense = self.dense_actions
            spell_out(self.signals.group, groups, self.action, &visit.units[k])  # samplers write only what varies
        return 0

    cdef void sample_at(self, Visit* visit, int count) noexcept nogil:
        """Draws `count` actions at the visit's state."""
        with gil:
            raise NotImplementedError

    cdef void act(self, const Observation* observation, int* action) noexcept nogil:
        self.scaler.encode(observation, &self.visit.state)
        self.sample_at(&self.visit, 1)
        read_choices(self.signals.group, self.signals.groups, self.visit.units, action)

    cdef Visit* visit_of(self, object state) except NULL:
        self.scaler.encode(self.read(state), &self.visit.state)
        return &self.visit

    cdef int take_action(self, Visit* visit, object action) except -1:
        self.signals.read_action(action, self.action)
        spell_out(self.signals.group, self.signals.groups, self.action, visit.units)
        return 0

    cdef object unfold(self, const Phi* phi, Weights scratch):
        """`phi` as a plain vector, in the order of `theta`."""
        scratch.multiply(0)
        scratch.add(1, phi)
        return scratch.vector

    cdef void activate(self, Visit* visit) noexcept nogil:
        """Draws an action, and leaves the hidden units' activities with it in the visit."""
        self.sample_at(visit, 1)

    def diagnostics(self, states):
        activities = []
        for state in states:
            self.activate(self.visit_of(state))
            activities.append(to_array(self.visit.hidden, self.weights.hidden, "f"))
        return {"saturated_share": float(np.mean(np.abs(np.array(activities) - 0.5) > 0.5 - SATURATED))}

    def keep(self, State state not None):
        super().keep(state)
        self.scaler.keep(state.within("inputs"))
        state.keep("draws", &self.draws, 1, "q")

    def require_enumerable(self):
        limits.require_at_most(limits.ENUMERATED_ACTIONS, self.signals.joint_actions, "actions to enumerate")

    @property
    def theta(self):
        """A copy of all parameters as one vector: W_s, W_a, b_h, b_a, b_s. Assign to it to change them."""
        return self.weights.vector

    @theta.setter
    def theta(self, values):
        self.weights.vector = values

    def randomise(self, double scale, key):
        """Draws the weights from N(0, scale^2). The state biases never affect the policy, and start at 0."""
        cdef Random rng
        cdef Py_ssize_t i
        cdef double[::1] theta = np.zeros(self.weights.places().size)
        seed_random(&rng, key)
        for i in range(theta.shape[0] - self.weights.inputs):
            theta[i] = scale * normal(&rng)
        self.theta = np.asarray(theta)

    def arrays(self):
        shapes = self.weights.shapes()
        parts = np.split(self.theta, np.cumsum(list(map(math.prod, shapes.values()))))
        return {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts)} | self.scaler.arrays()

    def load(self, arrays):
        parts = []
        for name, shape in self.weights.shapes().items():
            if np.shape(arrays[name]) != shape:
                raise ValueError(f"{name} has the shape {np.shape(arrays[name])}, not {shape}")
            parts.append(np.ravel(arrays[name]))
        self.theta = np.concatenate(parts)
        self.scaler.load(arrays)
