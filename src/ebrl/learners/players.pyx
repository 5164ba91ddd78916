"""Agents that do not learn."""

from ebrl.kernels.random cimport Random, below, seed_random
from ebrl.kernels.signals cimport Observation
from ebrl.learners.agent cimport Agent
from ebrl.policies.compiled cimport CompiledPolicy
from ebrl.spaces.trellis cimport Trellis


cdef class FixedAgent(Agent):
    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        return 0 if observation == NULL else self.start(observation, action)


cdef class Player(FixedAgent):
    """Draws from a policy."""

    cdef CompiledPolicy played
    cdef Trellis trellis

    def __init__(self, CompiledPolicy policy not None, key):
        super().__init__(policy.interface)
        self.played, self.trellis = policy, policy.interface.new_trellis()
        policy.reseed(key)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        if observation.legal != NULL:
            self.trellis.require_path(observation.legal)
        self.played.act(observation, action)
        return 0


cdef class GreedyPlayer(Player):
    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        with gil:
            best = self.played.greedy(self.signals.flat_observation(observation), self.signals.flat_mask(observation))
            return self.signals.read_action(best, action)


cdef class RandomPlayer(FixedAgent):
    """Draws evenly among the legal actions."""

    cdef Random rng
    cdef Trellis trellis

    def __init__(self, interface, key):
        super().__init__(interface)
        seed_random(&self.rng, key)
        self.trellis = interface.new_trellis()

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        cdef int g, first = 0
        for g in range(self.signals.groups):
            action[g] = below(&self.rng, self.signals.group[g].choices)
            while observation.legal != NULL and not observation.legal[first + action[g]]:
                action[g] = below(&self.rng, self.signals.group[g].choices)
            first += self.signals.group[g].choices
        self.trellis.require_path(observation.legal)
        self.trellis.draw(&self.rng, action)  # over the groups that are under a constraint
        return 0
