"""The base of the compiled policies. From Python, states and actions are flat vectors."""

from cpython.exc cimport PyErr_CheckSignals

import numpy as np

from ebrl.config import limits

from ebrl.kernels.elementary cimport logarithm
from ebrl.kernels.random cimport seed_random
from ebrl.kernels.signals cimport split_joint
from ebrl.kernels.state cimport State


def entropy_of(probabilities):
    cdef bytes data = np.asarray(probabilities, float).tobytes()
    cdef double p, entropy = 0
    for p in (<const double*><const char*>data)[:len(data) // sizeof(double)]:
        if p > 1e-300:  # `logarithm` takes no subnormal number
            entropy -= p * logarithm(p)
    return entropy


cdef class CompiledPolicy:
    """A subclass defines `act`, `probabilities`, `theta`, `arrays` and `load`."""

    def __cinit__(self, interface, architecture):
        self.interface, self.architecture = interface, architecture
        self.memory, self.signals = Memory(), Signals(interface)
        self.signals.allocate(&self.observation)
        self.action = self.memory.ints(self.signals.groups)
        seed_random(&self.rng, 0)

    cdef void act(self, const Observation* observation, int* action) noexcept nogil:
        with gil:
            raise NotImplementedError

    cdef void act_together(self, PyObject** policies, const Observation** seen, int** actions, int runs) noexcept nogil:
        """Lets each of several policies of this one's kind and size act, which a subclass may do faster."""
        cdef int run
        for run in range(runs):
            (<CompiledPolicy>policies[run]).act(seen[run], actions[run])

    cdef const Observation* read(self, object state, object mask=None) except NULL:
        self.signals.read_observation(state, &self.observation)
        self.signals.read_mask(mask, &self.observation)
        return &self.observation

    def reseed(self, key):
        seed_random(&self.rng, key)

    def sample(self, state, Py_ssize_t count, mask=None):
        """`count` independent actions, as rows."""
        cdef const Observation* observation = self.read(state, mask)
        limits.require_at_most(limits.WEIGHTS, count, "samples")
        actions = np.empty((count, self.signals.units))
        for row in range(count):
            PyErr_CheckSignals()
            self.act(observation, self.action)
            actions[row] = self.signals.flat_action(self.action)
        return actions

    def greedy(self, state, mask=None):
        """The likeliest action; of several, the first."""
        split_joint(self.signals.group, self.signals.groups, np.argmax(self.probabilities(state, mask)), self.action)
        return self.signals.flat_action(self.action)

    def entropy(self, state, mask=None):
        return entropy_of(self.probabilities(state, mask))

    def diagnostics(self, states):
        """What else tells of a failing policy, averaged over the states."""
        return {}

    def keep(self, State state not None):
        theta = state.share("theta", self.theta)
        if state.restoring:
            self.theta = theta
        state.keep_random("rng", &self.rng)

    def copy(self):
        twin = type(self)(self.interface, self.architecture)
        twin.load(self.arrays())
        return twin
