"""The one loop in which every agent meets every task: a batch of independent runs, which take turns in the lanes."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport PyObject
from libc.limits cimport LLONG_MAX
from libc.string cimport memcpy, memmove

from time import perf_counter

import numpy as np

from ebrl.learners.team import team_for

from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport Agent
from ebrl.learners.team cimport Team, Turn
from ebrl.tasks.simulator cimport Simulator, Slot, reported_reward

cimport cython

cdef enum:
    MOST_LANES = 32
    SHIFT = 8192  # steps after which the runs in the lanes give way to those that wait
    SHORTEST_SHIFT = 64
    GLIMPSES = 16
    GLIMPSE_INTERVAL = 61  # a prime, so as not to keep step with the episodes


cdef struct Tally:
    # Sums over the episodes that have ended since it was last taken.
    long long episodes, steps, terminations
    double reward, reward_per_step, trait


cdef struct Run:
    PyObject* agent
    Slot* slot
    long long steps, episodes
    double episode_reward
    Tally tally
    Observation* glimpses  # NULL, or a ring of recent observations at which to examine the policy
    long long next_glimpse  # the step after which it is due


cdef void glimpse(Run* run, int choices) noexcept nogil:
    cdef const Observation* seen = &run.slot.observation
    cdef Observation* kept = &run.glimpses[run.steps // GLIMPSE_INTERVAL % GLIMPSES]
    kept.count, kept.legal = seen.count, NULL if seen.legal == NULL else kept.mask_buffer
    memcpy(kept.index, seen.index, seen.count * sizeof(int))
    memcpy(kept.value, seen.value, seen.count * sizeof(double))
    memcpy(kept.mask_buffer, seen.mask_buffer, choices)
    run.next_glimpse = run.steps + GLIMPSE_INTERVAL


cdef int glimpses_taken(const Run* run) noexcept nogil:
    return 0 if run.glimpses == NULL else min(GLIMPSES, run.steps // GLIMPSE_INTERVAL + 1)


cdef void count_episode(Run* run) noexcept nogil:
    run.episodes += 1
    run.tally.episodes += 1
    run.tally.steps += run.slot.elapsed
    run.tally.terminations += run.slot.terminated
    run.tally.reward += run.episode_reward
    run.tally.reward_per_step += run.episode_reward / run.slot.elapsed
    run.tally.trait += run.slot.trait
    run.episode_reward = 0


@cython.final
cdef class Loop:
    """Any number of runs share the lanes. One that has reached its goal or diverged hands its lane on at once."""

    cdef Memory memory
    cdef Simulator simulator
    cdef list agents, kept_teams
    cdef Run* runs
    cdef long long step_goal, episode_goal, ticks_per_pause
    cdef Run** queue  # of the unfinished runs; the first `playing` of them are in the lanes
    cdef int unfinished, playing, lanes, team_width
    cdef PyObject* teams[MOST_LANES]
    cdef Slot* slots[MOST_LANES]
    cdef Turn turns[MOST_LANES]

    def __cinit__(self, Simulator simulator not None, agents, bint with_glimpses=False):
        cdef Agent agent
        self.memory, self.simulator, self.agents = Memory(), simulator, list(agents)
        if len(self.agents) != simulator.size:
            raise ValueError(f"{simulator.size} copies of the task need as many agents")
        self.runs = <Run*>self.memory.zeros(simulator.size, sizeof(Run))
        self.queue = <Run**>self.memory.zeros(simulator.size, sizeof(Run*))
        self.ticks_per_pause = 1
        self.form_teams()
        for run, agent in enumerate(self.agents):
            self.runs[run].agent, self.runs[run].slot = <PyObject*>agent, simulator.slot(run)
            self.begin(&self.runs[run])
            if with_glimpses:
                self.runs[run].glimpses = <Observation*>self.memory.zeros(GLIMPSES, sizeof(Observation))
                for i in range(GLIMPSES):
                    agent.signals.allocate(&self.runs[run].glimpses[i])
                glimpse(&self.runs[run], agent.signals.choices)

    cdef int form_teams(self) except -1:
        """Makes as many as fill the task's lanes."""
        self.kept_teams = [team_for(self.agents[0])]
        self.team_width = self.kept_teams[0].width
        self.lanes = min(max(self.team_width, self.simulator.lanes), self.simulator.size)
        self.kept_teams += [team_for(self.agents[0]) for _ in range(self.team_width, self.lanes, self.team_width)]
        for number, team in enumerate(self.kept_teams):
            self.teams[number] = <PyObject*>team
        return 0

    cdef int begin(self, Run* run) except -1:
        cdef PyObject* agent = run.agent
        cdef Team team = self.kept_teams[0]
        cdef Turn turn = Turn(0, &run.slot.observation, run.slot.action)
        run.episode_reward = 0
        self.simulator.begin_episode(run.slot)
        team.take(&agent, 1)
        team.start(&turn, 1)
        team.release()
        return 0

    cdef bint is_unfinished(self, const Run* run) noexcept nogil:
        return run.steps < self.step_goal and run.episodes < self.episode_goal and not (<Agent>run.agent).diverged

    cdef int playing_teams(self) noexcept nogil:
        return (self.playing + self.team_width - 1) // self.team_width

    cdef bint end_episode(self, Run* run, Turn* turn) except -1 nogil:
        """Tells the agent what follows the episode's last step. Returns whether it must start the next episode."""
        count_episode(run)
        if (<Agent>run.agent).bootstrap_reset:
            self.simulator.begin_episode(run.slot)
            return False
        if run.slot.terminated and not (<Agent>run.agent).bootstrap_termination:
            turn.observation = NULL
        elif not run.slot.terminated and not (<Agent>run.agent).bootstrap_truncation:
            turn.observation = NULL
        return True

    cdef int start_episodes(self, unsigned int starting) except -1 nogil:
        cdef int lane, team
        cdef unsigned int members
        for lane in range(self.playing):
            if starting >> lane & 1:
                self.simulator.begin_episode(self.slots[lane])
                self.turns[lane].observation = &self.slots[lane].observation
        for team in range(self.playing_teams()):
            members = starting >> team * self.team_width & (1U << self.team_width) - 1
            if members:
                (<Team>self.teams[team]).start(self.turns + team * self.team_width, members)
        return 0

    cdef bint step_lanes(self, int teams) except -1 nogil:
        """Makes one step of each run in the lanes. Returns whether one has diverged, or finished its episodes."""
        cdef int lane, team
        cdef unsigned int starting = 0
        cdef bint finished = False, glimpse_due = False
        cdef Run* run
        self.simulator.advance(self.slots, self.playing)
        for lane in range(self.playing):
            run = self.queue[lane]
            run.steps += 1
            run.episode_reward += reported_reward(run.slot)
            self.turns[lane].reward = run.slot.reward
            glimpse_due |= run.steps == run.next_glimpse
            if run.slot.terminated | run.slot.truncated:
                starting |= <unsigned int>self.end_episode(run, &self.turns[lane]) << lane
                finished |= run.episodes == self.episode_goal
        for team in range(teams if teams > 1 else 0):
            (<Team>self.teams[team]).foresee(self.turns + team * self.team_width)
        for team in range(teams):
            finished |= (<Team>self.teams[team]).learn(self.turns + team * self.team_width)
        if starting:
            self.start_episodes(starting)
        for lane in range(self.playing if glimpse_due else 0):
            if self.queue[lane].steps == self.queue[lane].next_glimpse:
                glimpse(self.queue[lane], self.simulator.signals.choices)
        return finished

    cdef long long fill_lanes(self) noexcept nogil:
        """Takes runs from the head of the queue. Returns how many steps they make before others take a turn."""
        cdef int lane, team
        cdef long long steps = LLONG_MAX
        cdef PyObject* agents[MOST_LANES]
        cdef Run* run
        self.playing = min(self.lanes, self.unfinished)
        for lane in range(self.playing):
            run = self.queue[lane]
            agents[lane], self.slots[lane] = run.agent, run.slot
            self.turns[lane] = Turn(0, &run.slot.observation, run.slot.action)
            steps = min(steps, self.step_goal - run.steps)
            if run.glimpses != NULL:
                run.next_glimpse = (run.steps // GLIMPSE_INTERVAL + 1) * GLIMPSE_INTERVAL
        for team in range(self.playing_teams()):
            lane = team * self.team_width
            (<Team>self.teams[team]).take(agents + lane, min(self.team_width, self.playing - lane))
        if self.unfinished > self.lanes:  # shifts shorten towards the goal, so that no few runs are left to end alone
            steps = min(steps, max(SHORTEST_SHIFT, steps // 4))
        return min(steps, SHIFT)

    cdef void empty_lanes(self) noexcept nogil:
        """The unfinished runs go to the back of the queue, so that all get on alike and the lanes stay full."""
        cdef int lane, team
        cdef Run* played[MOST_LANES]
        for team in range(self.playing_teams()):
            (<Team>self.teams[team]).release()
        self.unfinished -= self.playing
        memcpy(played, self.queue, self.playing * sizeof(Run*))
        memmove(self.queue, self.queue + self.playing, self.unfinished * sizeof(Run*))
        for lane in range(self.playing):
            if self.is_unfinished(played[lane]):
                self.queue[self.unfinished] = played[lane]
                self.unfinished += 1

    cdef int tick(self, long long ticks) except -1 nogil:
        """Steps the lanes up to `ticks` times."""
        cdef long long steps
        cdef int teams
        cdef bint finished
        while self.unfinished and ticks:
            steps = min(self.fill_lanes(), ticks)
            teams, finished = self.playing_teams(), False
            while steps and not finished:
                finished = self.step_lanes(teams)
                steps, ticks = steps - 1, ticks - 1
            self.empty_lanes()
        return 0

    def run_until(self, steps=None, episodes=None, on_pause=None):
        """Runs until each run has made that many steps or episodes in all, or has diverged."""
        self.step_goal = LLONG_MAX if steps is None else steps
        self.episode_goal = LLONG_MAX if episodes is None else episodes
        self.unfinished = 0
        for run in range(self.simulator.size):
            if self.is_unfinished(&self.runs[run]):
                self.queue[self.unfinished] = &self.runs[run]
                self.unfinished += 1
        while True:
            started = perf_counter()
            with nogil:
                self.tick(self.ticks_per_pause)
            # A step takes from nanoseconds to seconds, so the pauses that let Ctrl-C in go by the clock.
            if self.unfinished:
                quick = perf_counter() - started < 0.03
                self.ticks_per_pause = 2 * self.ticks_per_pause if quick else max(1, self.ticks_per_pause // 2)
            PyErr_CheckSignals()
            if on_pause is not None:
                on_pause()
            if not self.unfinished:
                return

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
            for i in range(glimpses_taken(run))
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
        for i in range(glimpses_taken(run)):
            state.keep_observation(f"glimpse{i}", &run.glimpses[i], agent.signals)
        goes_on = self.simulator.keep(number, state.within("task"))
        seen = np.nan_to_num(agent.signals.flat_observation(&slot.observation))  # a diverged run's may not be finite
        agent.signals.read_observation(seen, &agent.observation)
        agent.keep(state.within("agent"))
        if state.restoring and not goes_on:
            self.begin(run)
