"""What the RBM and the network share: inputs, one hidden layer, and the same set of parameters."""

from libc.math cimport fabsf, sqrt

import math

import numpy as np

from ebrl.config import limits

from ebrl.kernels.matrices cimport log_float
from ebrl.kernels.memory cimport Memory, padded
from ebrl.kernels.random cimport Random, seed_random, uniform
from ebrl.kernels.sizes cimport Form, any_sizes
from ebrl.kernels.state cimport State
from ebrl.policies.heess.phi cimport add_one
from ebrl.policies.heess.visits cimport read_choices, spell_out
from ebrl.policies.heess.weights cimport new_weights, set_vector, shapes_of, vector_of, zeros_like
from ebrl.policies.sparse cimport Sparse, new_dense, new_sparse

cdef double SATURATED = 0.01  # this near to 0 or 1, a hidden unit has next to no gradient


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
        self.weights = new_weights(self.memory, interface.inputs, interface.units, architecture.hidden)
        self.scaler = InputScaler(self.signals, interface.input_scale, architecture.scale_inputs)
        self.hidden_mask = self.memory.floats(self.weights.stride)
        for j in range(self.weights.hidden):
            self.hidden_mask[j] = 1
        self.dense_states = interface.is_real.all()
        self.dense_actions = all([group.binary for group in interface.groups])
        self.sizes = any_sizes(self.weights.stride)
        self.sizes.state = Form(interface.ones_in_state, interface.inputs if self.dense_states else 0)
        self.sizes.action = Form(interface.ones_in_action, interface.units if self.dense_actions else 0)
        self.allocate(&self.visit, 1)
        self.alone = no_visits(self)
        self.alone.runs, self.alone.of[0], self.alone.sizes.state.ones = 1, &self.visit, 0

    cdef int allocate(self, Visit* visit, int draws) except -1:
        cdef int k, inputs = self.signals.inputs, groups = self.signals.groups
        visit.policy, visit.theta = <PyObject*>self, &self.weights
        visit.state = new_dense(self.memory, inputs) if self.dense_states else new_sparse(self.memory, inputs)
        visit.field = self.memory.floats(self.weights.stride)
        visit.hidden = self.memory.floats(draws * self.weights.stride)
        visit.mask_buffer = <unsigned char*>self.memory.zeros(self.signals.choices, 1)
        visit.output = new_dense(self.memory, self.signals.units)
        visit.units = <Sparse*>self.memory.zeros(draws, sizeof(Sparse))
        cdef int* indices = self.memory.ints(draws * groups)
        cdef float* values = self.memory.floats(draws * padded(groups))  # in one piece, which the CPU reads ahead
        for k in range(draws):
            visit.units[k] = Sparse(groups, indices + k * groups, values + k * padded(groups), self.dense_actions)
            spell_out(self.signals.group, groups, self.action, &visit.units[k])  # samplers write only what varies
        return 0

    cdef void sample_at(self, const Visits* visits, int count) noexcept nogil:
        """Draws `count` actions at each visit, from that visit's policy."""
        with gil:
            raise NotImplementedError

    cdef void act(self, const Observation* observation, int* action) noexcept nogil:
        enter(self, observation, &self.visit, 0)
        self.sample_at(&self.alone, 1)
        read_choices(self.signals.group, self.signals.groups, self.visit.units, action)

    cdef void act_together(self, PyObject** policies, const Observation** seen, int** actions, int runs) noexcept nogil:
        cdef Visits visits = no_visits(self)
        cdef int run
        visits.runs = runs
        for run in range(runs):
            visits.of[run] = &(<LayeredPolicy>policies[run]).visit
            enter(<LayeredPolicy>policies[run], seen[run], visits.of[run], self.sizes.state.ones)
        self.sample_at(&visits, 1)
        for run in range(runs):
            read_choices(self.signals.group, self.signals.groups, visits.of[run].units, actions[run])

    cdef void keep_to_mask(self, Visit* visit) noexcept nogil:
        """Makes the action that is taken legal. Only rounding, or weights that have diverged, can make it illegal."""
        cdef const unsigned char* legal = visit.legal
        cdef int g
        read_choices(self.signals.group, self.signals.groups, visit.units, self.action)
        for g in range(self.signals.groups):
            while not legal[self.action[g]]:
                self.action[g] = (self.action[g] + 1) % self.signals.group[g].choices
            legal += self.signals.group[g].choices
        spell_out(self.signals.group, self.signals.groups, self.action, visit.units)

    cdef const Visits* visit_of(self, object state, object mask=None) except NULL:
        enter(self, self.read(state, mask), &self.visit, 0)
        return &self.alone

    cdef int take_action(self, object action) except -1:
        self.signals.read_action(action, self.action)
        spell_out(self.signals.group, self.signals.groups, self.action, self.visit.units)
        return 0

    cdef object unfold(self, const Phis* phis):
        """Returns the first of them as a plain vector, in the order of `theta`."""
        cdef Memory memory = Memory()
        cdef Weights unfolded = zeros_like(memory, &self.weights)
        add_one(&unfolded, 1, phis.of)
        return vector_of(&unfolded)

    cdef void activate(self, const Visits* visits) noexcept nogil:
        """Draws an action, and leaves the hidden units' activities with it in the visit."""
        self.sample_at(visits, 1)

    def diagnostics(self, states):
        cdef int j, saturated = 0
        for state in states:
            self.activate(self.visit_of(state))
            for j in range(self.weights.hidden):
                saturated += fabsf(self.visit.hidden[j] - <float>0.5) > <float>(0.5 - SATURATED)
        return {"saturated_share": <double>saturated / (len(states) * self.weights.hidden)}

    def keep(self, State state not None):
        super().keep(state)
        self.scaler.keep(state.within("inputs"))
        state.keep("draws", &self.draws, 1, "q")

    def require_enumerable(self):
        limits.require_at_most(limits.ENUMERATED_ACTIONS, self.signals.joint_actions, "actions to enumerate")

    @property
    def theta(self):
        """A copy of all parameters as one vector: W_s, W_a, b_h, b_a, b_s. Assign to it to change them."""
        return vector_of(&self.weights)

    @theta.setter
    def theta(self, values):
        set_vector(&self.weights, values)

    def randomise(self, double scale, key):
        """Draws the weights from N(0, scale^2). The state biases never affect the policy, and start at 0."""
        cdef Random rng
        cdef Py_ssize_t i
        cdef double[::1] theta = np.zeros(self.theta.size)
        seed_random(&rng, key)
        for i in range(theta.shape[0] - self.weights.inputs):
            theta[i] = scale * normal(&rng)
        self.theta = np.asarray(theta)

    def arrays(self):
        shapes = shapes_of(&self.weights)
        parts = np.split(self.theta, np.cumsum(list(map(math.prod, shapes.values()))))
        return {name: part.reshape(shapes[name]) for name, part in zip(shapes, parts)} | self.scaler.arrays()

    def load(self, arrays):
        parts = []
        for name, shape in shapes_of(&self.weights).items():
            if np.shape(arrays[name]) != shape:
                raise ValueError(f"{name} has the shape {np.shape(arrays[name])}, not {shape}")
            parts.append(np.ravel(arrays[name]))
        self.theta = np.concatenate(parts)
        self.scaler.load(arrays)

    def copy(self, architecture=None):
        cdef LayeredPolicy twin = type(self)(self.interface, architecture or self.architecture)
        memcpy(twin.weights.state_rows, self.weights.state_rows, self.weights.size * sizeof(float))
        twin.scaler.load(self.scaler.arrays())
        return twin
