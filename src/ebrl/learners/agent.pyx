"""The base of everything that acts in the training loop."""

from libc.math cimport sqrt

from ebrl.kernels.state cimport State


class NotKept(ValueError):
    """Says why a run cannot be saved so as to go on."""


cdef class Agent:
    """One run's learner. A subclass defines `policy` and `measures`, and either `start` and `learn` or a team."""

    is_resumable = False  # a subclass says so once its `keep` is whole

    def __init__(self, interface, settings=None):
        self.memory, self.signals = Memory(), Signals(interface)
        self.signals.allocate(&self.observation)
        self.action = self.memory.ints(self.signals.groups)
        if settings is not None:
            self.bootstrap_truncation, self.bootstrap_reset = settings.bootstrap_truncation, settings.bootstrap_reset
            self.bootstrap_termination = settings.bootstrap_termination

    @classmethod
    def new_agent(cls, interface, settings, seed):
        return cls(interface, settings, seed)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        """Chooses the first action of an episode."""
        raise NotImplementedError

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        """Learns from the last action and chooses the next. No observation means an ending of value 0."""
        raise NotImplementedError

    def begin(self, state, mask=None):
        """`start` from Python, on flat vectors."""
        self.signals.read_observation(state, &self.observation)
        self.signals.read_mask(mask, &self.observation)
        self.start(&self.observation, self.action)
        return self.signals.flat_action(self.action)

    def step(self, double reward, state, mask=None):
        """`learn` from Python, on flat vectors."""
        if state is None:
            self.learn(reward, NULL, self.action)
            return None
        self.signals.read_observation(state, &self.observation)
        self.signals.read_mask(mask, &self.observation)
        self.learn(reward, &self.observation, self.action)
        return self.signals.flat_action(self.action)

    def start_from(self, arrays):
        """Takes a policy's weights in place of the initial ones, before the first episode."""
        raise ValueError(f"{type(self).__name__} cannot start from another policy")

    def mean_update(self, transitions, rewards, state_weights, steps=1, company=()):
        """Steps on a finite task by the mean of the updates that its transitions would bring, as do `company`."""
        raise ValueError("only the compiled linear algorithms have a mean update: set the task option mode to sampled")

    def take_diagnostics(self):
        """Of the steps since the last call."""
        found = {"td_error": sqrt(self.error_squares / self.errors)} if self.errors else {}
        self.error_squares = self.errors = 0
        return found | self.diagnostics()

    def diagnostics(self):
        """What else a subclass can tell of how its learning goes."""
        return {}

    def keep(self, State state not None):
        """A subclass adds all that its next steps depend on. `observation` is the one that it has just acted on."""
        if not self.is_resumable:
            raise NotKept(f"{type(self).__name__} does not save its state")
        state.keep("diverged", &self.diverged, 1, "i")
        state.keep("error_squares", &self.error_squares, 1, "d")
        state.keep("errors", &self.errors, 1, "d")
