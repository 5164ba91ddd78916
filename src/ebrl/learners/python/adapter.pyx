"""Lets a learner or a player written in Python stand in the compiled loop, by taking the GIL for each call."""

import numpy as np

from ebrl.learners.python.state import keep_attributes

from ebrl.kernels.signals cimport Observation
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport Agent
from ebrl.policies.compiled cimport CompiledPolicy


cdef class PythonAgent(Agent):
    cdef object interface

    def __init__(self, interface, settings=None):
        super().__init__(interface, settings)
        self.interface = interface

    cdef int play(self, object flat, const Observation* observation, int* action, str who) except -1:
        """Takes a flat action, unless the mask or a constraint forbids it."""
        cdef int g, first = 0
        self.signals.read_action(flat, action)
        for g in range(self.signals.groups if observation.legal != NULL else 0):
            if not observation.legal[first + action[g]]:
                raise ValueError(f"{who} chose {self.interface.unflatten_action(flat)}, which the action mask forbids")
            first += self.signals.group[g].choices
        if self.interface.constraints:
            if not self.interface.allows(np.array([action[g] for g in range(self.signals.groups)])):
                space = self.interface.action_space
                raise ValueError(f"{who} chose {self.interface.unflatten_action(flat)}, which is not in {space}")
        return 0


cdef class FunctionPlayer(PythonAgent):
    """Plays what `choose` makes of a flat observation and its mask."""

    cdef object choose
    cdef str name

    def __init__(self, interface, choose, name):
        super().__init__(interface)
        self.choose, self.name = choose, name

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        with gil:
            chosen = self.choose(self.signals.flat_observation(observation), self.signals.flat_mask(observation))
            return self.play(chosen, observation, action, self.name)

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        return 0 if observation == NULL else self.start(observation, action)


cdef class PythonAdapter(PythonAgent):
    cdef object learner, arguments, state, taken
    cdef str name
    is_resumable = True

    def __init__(self, learner_type, interface, settings, seed):
        super().__init__(interface, settings)
        self.arguments = interface, settings, seed
        self.learner, self.name = learner_type(*self.arguments), f"{learner_type.__name__}.act"
        if not isinstance(self.learner.policy, CompiledPolicy):
            raise ValueError(f"{learner_type.__name__}.setup must set self.policy from self.rbm or self.linear")

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        with gil:
            self.learner.start_episode()
            self.choose(self.signals.flat_observation(observation), observation, action)
        return 0

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        with gil:
            next_state = None if observation == NULL else self.signals.flat_observation(observation)
            self.learner.next_action_mask = None if observation == NULL else self.signals.flat_mask(observation)
            self.learner.update(self.state, self.taken, reward, next_state)
            if next_state is not None:
                self.choose(next_state, observation, action)
        return 0

    cdef int choose(self, object state, const Observation* observation, int* action) except -1:
        self.learner.action_mask = self.signals.flat_mask(observation)
        self.state, self.taken = state, self.learner.act(state)
        return self.play(self.taken, observation, action, self.name)

    def start_from(self, arrays):
        """Sets the learner up anew, this time around these weights."""
        self.learner = object.__new__(type(self.learner))
        self.learner._start = arrays
        self.learner.__init__(*self.arguments)
        del self.learner._start
        self.learner.policy.load(arrays)  # in case `setup` gave them initial values of its own

    def keep(self, State state not None):
        super().keep(state)
        keep_attributes(self.learner, state.within("learner"))
        self.state = self.signals.flat_observation(&self.observation)
        self.taken = state.array("taken", [] if self.taken is None else self.taken)

    def policy(self):
        return self.learner.policy.copy()

    def measures(self):
        return {"max_abs_theta": float(np.abs(self.learner.policy.theta).max())}
