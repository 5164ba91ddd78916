"""The base of everything that acts in the training loop."""


cdef class Agent:
    """One run's learner. A subclass defines `start`, `learn`, `policy` and `measures`."""

    def __init__(self, interface, settings=None):
        self.memory, self.signals = Memory(), Signals(interface)
        self.signals.allocate(&self.observation)
        self.action = self.memory.ints(self.signals.groups)
        if settings is not None:
            self.bootstrap_truncation, self.bootstrap_reset = settings.bootstrap_truncation, settings.bootstrap_reset
            self.bootstrap_termination = settings.bootstrap_termination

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

    def mean_update(self, transitions, rewards, state_weights):
        """One step on a finite task, by the mean of the updates that its transitions would bring."""
        raise ValueError("only the compiled linear algorithms have a mean update: set the task option mode to sampled")


cdef class Player(Agent):
    """Follows a fixed policy."""

    def __init__(self, CompiledPolicy policy not None, key):
        super().__init__(policy.interface)
        self.played = policy
        policy.reseed(key)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        self.played.act(observation, action)
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        if observation != NULL:
            self.played.act(observation, action)
        return 0
