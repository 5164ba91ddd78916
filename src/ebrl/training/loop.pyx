"""The one loop in which every agent meets every task: a batch of independent runs in lockstep."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.limits cimport LLONG_MAX
from libc.string cimport memcpy

from time import perf_counter

import numpy as np

from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport Agent
from ebrl.tasks.simulator cimport Simulator, Slot

cimport cython

cdef enum:
    GLIMPSES = 16
    GLIMPSE_INTERVAL = 61  # a prime, so as not to keep step with the episodes


cdef struct Tally:
    # Sums over the episodes that have ended since it was last taken.
    long long episodes, steps, terminations
    double reward, reward_per_step, trait


cdef struct Run:
    PyObject* agent
    long long steps, episodes
    double episode_reward
    Tally tally
    Observation* glimpses  # NULL, or a ring of recent observations at which to examine the policy


cdef void glimpse(Run* run, const Observation* seen, int choices) noexcept nogil:
    cdef Observation* kept = &run.glimpses[run.steps // GLIMPSE_INTERVAL % GLIMPSES]
    kept.count, kept.legal = seen.count, NULL if seen.legal == NULL else kept.mask_buffer
    memcpy(kept.index, seen.index, seen.count * sizeof(int))
    memcpy(kept.value, seen.value, seen.count * sizeof(double))
    memcpy(kept.mask_buffer, seen.mask_buffer, choices)


@cython.final
cdef class Loop:
    cdef Memory memory
    cdef Simulator simulator
    cdef list agents
    cdef Run* runs
    cdef long long step_goal, episode_goal, ticks_per_pause

    def __cinit__(self, Simulator simulator not None, agents, bint with_glimpses=False):
        cdef Agent agent
        self.memory, self.simulator, self.agents = Memory(), simulator, list(agents)
        if len(self.agents) != simulator.size:
            raise ValueError(f"{simulator.size} copies of the task need as many agents")
        self.runs = <Run*>self.memory.zeros(simulator.size, sizeof(Run))
        self.ticks_per_pause = 1
        for run, agent in enumerate(self.agents):
            self.runs[run].agent = <PyObject*>agent
            self.begin(run)
            if with_glimpses:
                self.runs[run].glimpses = <Observation*>self.memory.zeros(GLIMPSES, sizeof(Observation))
                for i in range(GLIMPSES):
                    agent.signals.allocate(&self.runs[run].glimpses[i])
                glimpse(&self.runs[run], &simulator.slots[run].observation, agent.signals.choices)

    cdef int begin(self, int run) except -1:
        cdef Slot* slot = self.simulator.slot(run)
        self.runs[run].episode_reward = 0
        self.simulator.begin_episode(slot)
        return (<Agent>self.agents[run]).start(&slot.observation, slot.action)

    cdef bint is_unfinished(self, const Run* run) noexcept nogil:
        return run.steps < self.step_goal and run.episodes < self.episode_goal and not (<Agent>run.agent).diverged

    cdef int follow_step(self, Run* run, Slot* slot, Agent agent) except -1 nogil:
        """Tells the agent what its action did, and leaves its next action in the slot."""
        run.steps += 1
        run.episode_reward += slot.reward
        if not (slot.terminated or slot.truncated):
            return agent.learn(slot.reward, &slot.observation, slot.action)

        run.episodes += 1
        run.tally.episodes += 1
        run.tally.steps += slot.elapsed
        run.tally.terminations += slot.terminated
        run.tally.reward += run.episode_reward
        run.tally.reward_per_step += run.episode_reward / slot.elapsed
        run.tally.trait += slot.trait
        run.episode_reward = 0

        if agent.bootstrap_reset:
            self.simulator.begin_episode(slot)
            return agent.learn(slot.reward, &slot.observation, slot.action)
        cdef bint bootstraps = agent.bootstrap_termination if slot.terminated else agent.bootstrap_truncation
        agent.learn(slot.reward, &slot.observation if bootstraps else NULL, slot.action)
        self.simulator.begin_episode(slot)
        return agent.start(&slot.observation, slot.action)

    cdef int tick(self, long long ticks) except -1 nogil:
        """Steps every unfinished run up to `ticks` times. Returns how many are still unfinished."""
        cdef int i, unfinished = 0
        cdef Slot* slots = self.simulator.slots
        for i in range(self.simulator.size):
            slots[i].active = self.is_unfinished(&self.runs[i])
            unfinished += slots[i].active
        while unfinished and ticks:
            ticks -= 1
            self.simulator.advance()
            for i in range(self.simulator.size):
                if slots[i].active:
                    self.follow_step(&self.runs[i], &slots[i], <Agent>self.runs[i].agent)
                    if self.runs[i].glimpses != NULL and self.runs[i].steps % GLIMPSE_INTERVAL == 0:
                        glimpse(&self.runs[i], &slots[i].observation, self.simulator.signals.choices)
                    slots[i].active = self.is_unfinished(&self.runs[i])
                    unfinished -= not slots[i].active
        return unfinished

    def run_until(self, steps=None, episodes=None, on_pause=None):
        """Runs until each run has made that many steps or episodes in all, or has diverged."""
        cdef int unfinished = 1
        self.step_goal = LLONG_MAX if steps is None else steps
        self.episode_goal = LLONG_MAX if episodes is None else episodes
        while unfinished:
            started = perf_counter()
            with nogil:
                unfinished = self.tick(self.ticks_per_pause)
            # A step takes from nanoseconds to seconds, so the pauses that let Ctrl-C in go by the clock.
            if unfinished:
                quick = perf_counter() - started < 0.03
                self.ticks_per_pause = 2 * self.ticks_per_pause if quick else max(1, self.ticks_per_pause // 2)
            PyErr_CheckSignals()
            if on_pause is not None:
                on_pause()

    def progress(self):
        """Steps and episodes of each run."""
        return [(self.runs[run].steps, self.runs[run].episodes) for run in range(self.simulator.size)]

    def take_tallies(self):
        tallies = [self.runs[run].tally for run in range(self.simulator.size)]
        for run in range(self.simulator.size):
            self.runs[run].tally = Tally(0, 0, 0, 0, 0, 0)
        return tallies

    def glimpses(self, int number):
        """Pairs of a flat observation and its mask."""
        cdef Run* run = &self.runs[number]
        signals = self.simulator.signals
        return [
            (signals.flat_observation(&run.glimpses[i]), signals.flat_mask(&run.glimpses[i]))
            for i in range(min(GLIMPSES, run.steps // GLIMPSE_INTERVAL + 1) if run.glimpses != NULL else 0)
        ]

    def keep(self, int number, State state not None):
        """Of one run, whose tally has been taken."""
        cdef Slot* slot = self.simulator.slot(number)
        cdef Run* run = &self.runs[number]
        cdef Agent agent = self.agents[number]
        state.keep("steps", &run.steps, 1, "q")
        state.keep("episodes", &run.episodes, 1, "q")
        state.keep("episode_reward", &run.episode_reward, 1, "d")
        if min(run.steps, run.episodes) < 0:
            raise ValueError("the saved state has a damaged count of steps")
        for i in range(len(self.glimpses(number))):
            state.keep_observation(f"glimpse{i}", &run.glimpses[i], agent.signals)
        goes_on = self.simulator.keep(number, state.within("task"))
        seen = np.nan_to_num(agent.signals.flat_observation(&slot.observation))  # a diverged run's may not be finite
        agent.signals.read_observation(seen, &agent.observation)
        agent.keep(state.within("agent"))
        if state.restoring and not goes_on:
            self.begin(number)
