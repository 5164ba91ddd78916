"""Agents that do not learn."""

from cpython.ref cimport PyObject

from ebrl.kernels.random cimport Random, below, seed_random
from ebrl.kernels.signals cimport Observation
from ebrl.learners.agent cimport Agent
from ebrl.learners.team cimport Team, TeamMember, Turn
from ebrl.policies.compiled cimport MOST_RUNS, CompiledPolicy
from ebrl.spaces.trellis cimport Trellis


cdef class Player(TeamMember):
    """Draws from a policy."""

    cdef CompiledPolicy played

    def __init__(self, CompiledPolicy policy not None, key):
        super().__init__(Players, policy.interface)
        self.played = policy
        policy.reseed(key)


cdef class Players(Team):
    """Their policies are of one kind and size."""

    def __init__(self, agent):
        self.width = MOST_RUNS

    cdef int start(self, const Turn* turns, unsigned int starting) except -1 nogil:
        cdef PyObject* policies[MOST_RUNS]
        cdef const Observation* seen[MOST_RUNS]
        cdef int* actions[MOST_RUNS]
        cdef int run, acting = 0
        for run in range(self.runs):
            policies[acting] = <PyObject*>(<Player>self.agents[run]).played
            seen[acting], actions[acting] = turns[run].observation, turns[run].action
            acting += starting >> run & (turns[run].observation != NULL)
        if acting:
            (<CompiledPolicy>policies[0]).act_together(policies, seen, actions, acting)
        return 0

    cdef int learn(self, const Turn* turns) except -1 nogil:
        return self.start(turns, ~0U)


cdef class FixedAgent(Agent):
    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        return 0 if observation == NULL else self.start(observation, action)


cdef class GreedyPlayer(FixedAgent):
    """Takes a policy's likeliest action."""

    cdef CompiledPolicy played

    def __init__(self, CompiledPolicy policy not None):
        super().__init__(policy.interface)
        self.played = policy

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
        self.trellis.restrict(observation.legal)
        self.trellis.draw(&self.rng, action)  # over the groups that are under a constraint
        return 0
