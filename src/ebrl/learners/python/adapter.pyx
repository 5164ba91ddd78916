"""Lets a learner written in Python stand in the compiled loop, by taking the GIL for each call."""

import numpy as np

from ebrl.learners.python.state import keep_attributes

from ebrl.kernels.signals cimport Observation
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport Agent
from ebrl.policies.compiled cimport CompiledPolicy


cdef class PythonAdapter(Agent):
    cdef object learner, state, taken
    is_resumable = True

    def __init__(self, learner_type, interface, settings, seed):
        super().__init__(interface, settings)
        self.learner = learner_type(interface, settings, seed)
        if not isinstance(getattr(self.learner, "policy", None), CompiledPolicy):
            raise ValueError(f"{learner_type.__name__}.setup must set self.policy from self.rbm or self.linear")

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        with gil:
            self.learner.start_episode()
            self.choose(self.signals.flat_observation(observation), action)
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        with gil:
            next_state = None if observation == NULL else self.signals.flat_observation(observation)
            self.learner.update(self.state, self.taken, reward, next_state)
            if next_state is not None:
                self.choose(next_state, action)
        return 0

    cdef int choose(self, object state, int* action) except -1:
        self.state, self.taken = state, self.learner.act(state)
        return self.signals.read_action(self.taken, action)

    def keep(self, State state not None):
        super().keep(state)
        keep_attributes(self.learner, state.within("learner"))
        self.state = self.signals.flat_observation(&self.observation)
        self.taken = state.array("taken", [] if self.taken is None else self.taken)

    def policy(self):
        return self.learner.policy.copy()

    def measures(self):
        return {"max_abs_theta": float(np.abs(self.learner.policy.theta).max())}
