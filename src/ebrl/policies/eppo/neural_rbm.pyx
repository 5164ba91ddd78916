"""The policy of `eppo`: a perceptron reads the state, and sets the biases of a small RBM over actions. Ours."""

from libc.math cimport INFINITY

import math

import numpy as np

from ebrl.config import limits

from ebrl.kernels.matrices cimport exp_float
from ebrl.kernels.memory cimport to_array
from ebrl.kernels.random cimport Random, seed_random
from ebrl.kernels.signals cimport split_joint
from ebrl.kernels.state cimport State
from ebrl.policies.eppo.matrix cimport Matrix

cimport cython

ENTROPY_SAMPLES = 4096
SATURATED = 0.98  # a tanh unit beyond this is within 1% of an end of its range


@cython.final
cdef class NeuralRBM(CompiledPolicy):
    def __cinit__(self, interface, architecture):
        self.encoder = Encoder(interface)
        self.head = Head(self.signals, interface.new_trellis(), architecture.hidden)
        outputs = self.head.values + architecture.hidden
        sizes = [interface.inputs, *[architecture.width] * architecture.layers, outputs]
        limits.require_at_most(limits.WEIGHTS, sum([m * n for m, n in zip(sizes, sizes[1:])]), "weights")
        self.network = Perceptron(self.encoder, architecture.layers, architecture.width, outputs)
        self.inputs = self.encoder.allocate(1)

    cdef int prepare_to_learn(self, int rows) except -1:
        self.head.couplings.track_gradient()
        return self.network.prepare_to_learn(rows)

    cdef void condition(self, const Observation* observation) noexcept nogil:
        self.encoder.encode(observation, self.inputs, False)
        self.network.forward(self.inputs, 1)
        self.head.condition(self.network.output, observation.legal)

    cdef void act(self, const Observation* observation, int* action) noexcept nogil:
        self.condition(observation)
        self.head.draw(&self.rng, action)

    cdef object log_probabilities(self):
        """Of every joint action, at the state last conditioned on."""
        limits.require_at_most(limits.ENUMERATED_ACTIONS, self.signals.joint_actions, "actions to enumerate")
        cdef const unsigned char[::1] allowed = self.interface.allowed_actions
        cdef double[::1] logs = np.full(self.signals.joint_actions, -INFINITY)
        cdef int joint
        for joint in range(logs.shape[0]):
            if allowed is None or allowed[joint]:
                split_joint(self.signals.group, self.signals.groups, joint, self.action)
                if self.head.allows(self.action):
                    logs[joint] = self.head.log_probability(self.action)
        return logs.base

    def probabilities(self, state, mask=None):
        self.condition(self.read(state, mask))
        weights = [0.0 if log == -INFINITY else exp_float(log) for log in self.log_probabilities().tolist()]
        return np.array(weights) / math.fsum(weights)

    def greedy(self, state, mask=None):
        """The likeliest action. Of too many to enumerate: the likeliest among each hidden state's best."""
        self.condition(self.read(state, mask))
        if self.signals.joint_actions <= limits.ENUMERATED_ACTIONS:
            split_joint(self.signals.group, self.signals.groups, np.argmax(self.log_probabilities()), self.action)
        else:
            logs = []
            for hidden_state in range(self.head.states):
                self.head.best_given(hidden_state, self.action)
                logs.append(self.head.log_probability(self.action))
            self.head.best_given(np.argmax(logs), self.action)
        return self.signals.flat_action(self.action)

    def entropy(self, state, mask=None):
        """In nats. Of too many actions to enumerate: an estimate, always from the same random numbers."""
        cdef Random rng
        self.condition(self.read(state, mask))
        if self.signals.joint_actions <= limits.ENUMERATED_ACTIONS:
            terms = [-log * exp_float(log) for log in self.log_probabilities().tolist() if log != -INFINITY]
        else:
            seed_random(&rng, 0)
            terms = []
            for _ in range(ENTROPY_SAMPLES):
                self.head.draw(&rng, self.action)
                terms.append(-self.head.log_probability(self.action) / <double>ENTROPY_SAMPLES)
        return max(math.fsum(terms), 0.0)

    def score(self, state, action, mask=None):
        """The gradient of log pi(action | state), in the order of `theta`."""
        cdef NeuralRBM twin = self.copy()
        cdef Matrix matrix
        twin.prepare_to_learn(1)
        twin.condition(twin.read(state, mask))
        self.signals.read_action(action, self.action)
        if not twin.head.allows(self.action):
            raise ValueError("the mask forbids this action")
        if not self.interface.allows(to_array(self.action, self.signals.groups, "i")):
            raise ValueError(f"this action is not in {self.interface.action_space}")
        twin.head.log_probability(self.action)
        twin.head.credit(self.action, 1)
        twin.head.backward(twin.network.error)
        twin.head.finish_gradient()
        twin.network.backward(twin.inputs, 1)
        return np.concatenate([matrix.unpadded(matrix.gradient).ravel() for matrix in twin.matrices().values()])

    def diagnostics(self, states):
        """Of the perceptron's tanh units."""
        cdef Perceptron layer
        activities = []
        for state in states:
            self.condition(self.read(state, None))
            layer = self.network.below
            while layer is not None:
                activities.extend(to_array(layer.output, layer.bias.columns, "f"))
                layer = layer.below
        return {"saturated_share": float(np.mean(np.abs(activities) > SATURATED)) if activities else 0.0}

    def matrices(self):
        return self.network.matrices() | {"couplings": self.head.couplings}

    @property
    def theta(self):
        """A copy of all parameters as one vector."""
        return np.concatenate([matrix.array().ravel() for matrix in self.matrices().values()])

    def arrays(self):
        return {name: matrix.array() for name, matrix in self.matrices().items()} | self.encoder.scaler.arrays()

    def load(self, arrays):
        for name, matrix in self.matrices().items():
            matrix.load(arrays[name], name)
        self.encoder.scaler.load(arrays)
        self.head.refresh()

    def keep(self, State state not None):
        for name, matrix in self.matrices().items():
            matrix.keep(state, name)
        self.encoder.scaler.keep(state.within("inputs"))
        state.keep_random("rng", &self.rng)
        self.head.refresh()
