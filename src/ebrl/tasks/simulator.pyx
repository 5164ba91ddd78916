"""The base of the compiled tasks: a batch of independent copies, stepped in one call."""

import numpy as np

from ebrl.kernels.memory cimport from_array, to_array
from ebrl.kernels.random cimport random_bits, seed_random
from ebrl.kernels.state cimport State


cdef class Simulator:
    """A task defines `draw_start`, `move` and, unless it shows its whole state, `observe`."""

    def __init__(self, interface, int state_size, keys, step_limit):
        self.memory, self.signals = Memory(), Signals(interface)
        self.state_size, self.step_limit = state_size, step_limit or -1
        self.slots = <Slot*>self.memory.zeros(len(keys), sizeof(Slot))
        for run, key in enumerate(keys):
            seed_random(&self.slots[run].rng, key)
            self.slots[run].state = self.memory.doubles(state_size)
            self.slots[run].action = self.memory.ints(self.signals.groups)
            self.signals.allocate(&self.slots[run].observation)
        self.size, self.lanes = len(keys), 1

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        """Sets the state at which an episode starts."""
        raise NotImplementedError

    cdef int move(self, Slot* slot) except -1 nogil:
        """Applies the slot's action: sets its state, `reward` and `terminated`."""
        raise NotImplementedError

    cdef void observe(self, Slot* slot) noexcept nogil:
        cdef int i
        slot.observation.count = self.state_size
        for i in range(self.state_size):
            slot.observation.index[i] = i
            slot.observation.value[i] = slot.state[i]

    cdef int begin_episode(self, Slot* slot) except -1 nogil:
        slot.elapsed = 0
        slot.terminated = slot.truncated = False
        if self.episode_keys != NULL:
            seed_random(&slot.rng, random_bits(&self.episode_keys[slot - self.slots]))
        self.draw_start(slot)
        self.observe(slot)
        slot.started = True
        return 0

    cdef int advance(self, Slot** slots, int count) except -1 nogil:
        """Makes one step in each of these slots. An episode that ends keeps its last observation."""
        cdef int i
        for i in range(count):
            self.move(slots[i])
            count_step(slots[i], self.step_limit)
        for i in range(count):
            self.observe(slots[i])
        return 0

    cdef Slot* slot(self, int run) except NULL:
        if not 0 <= run < self.size:
            raise IndexError(f"the batch has no run {run}")
        return &self.slots[run]

    def reset(self, int run, key=None, state=None):
        """Starts an episode, from `state` if given: one that the task's `check_state` has passed."""
        cdef Slot* slot = self.slot(run)
        if key is not None:
            seed_random(&slot.rng, key)
        self.begin_episode(slot)
        if state is not None:
            from_array(state, slot.state, self.state_size, "d")
            self.observe(slot)

    def step(self, actions):
        """Steps the runs that `actions` maps to a flat action. Returns reward, terminated, truncated of each."""
        cdef Memory memory = Memory()
        cdef Slot** slots = <Slot**>memory.zeros(len(actions), sizeof(Slot*))
        cdef int i, run
        for i, (run, action) in enumerate(actions.items()):
            slots[i] = self.slot(run)
            if not slots[i].started:
                raise RuntimeError("call reset before step")
            self.signals.read_action(action, slots[i].action)
        self.advance(slots, len(actions))
        outcomes = {}
        for run in actions:
            outcomes[run] = self.slots[run].reward, self.slots[run].terminated, self.slots[run].truncated
        return outcomes

    def state(self, int run):
        return to_array(self.slot(run).state, self.state_size, "d")

    def observation(self, int run):
        return self.signals.flat_observation(&self.slot(run).observation)

    def keep(self, int run, State state not None):
        """Gives whether the run's episode can go on from the state, or must be begun anew."""
        cdef Slot* slot = self.slot(run)
        state.keep_random("rng", &slot.rng)
        state.keep("state", slot.state, self.state_size, "d")
        state.keep("trait", &slot.trait, 1, "d")
        state.keep("elapsed", &slot.elapsed, 1, "q")
        state.keep("started", &slot.started, 1, "i")
        state.keep("truncated", &slot.truncated, 1, "i")
        state.keep_action("action", slot.action, self.signals)
        if state.restoring:
            self.observe(slot)
            for i in range(slot.observation.count):
                if not 0 <= slot.observation.index[i] < self.signals.inputs:
                    raise ValueError("the saved state is not one of this task's")
        return True

    def statistics(self, int run):
        """What the task has itself learned from this run, and an evaluation must take over: nothing, if compiled."""
        return {}

    def conditions(self, int run):
        """Returns what the run's policy relies on, such as masks and wrappers: nothing, on a compiled task."""
        return {}

    def take_over(self, int run, statistics, bint frozen):
        """Takes what `statistics` gave."""

    def successors(self, states, actions):
        """For deterministic tasks: next state, reward and termination of each state under each choice of action."""
        cdef Slot* slot = self.slot(0)
        cdef Memory memory = Memory()
        cdef Py_ssize_t n = len(states), m = len(actions), size = self.state_size, groups = self.signals.groups
        cdef Py_ssize_t s, a, i
        cdef double* before = memory.doubles(n * size)
        cdef int* choices = memory.ints(m * groups)
        cdef double* after = memory.doubles(n * m * (size + 2))
        cdef double* row = after
        from_array(states, before, n * size, "d")
        from_array(actions, choices, m * groups, "i")
        for s in range(n):
            for a in range(m):
                for i in range(size):
                    slot.state[i] = before[s * size + i]
                for i in range(groups):
                    slot.action[i] = choices[a * groups + i]
                self.move(slot)
                for i in range(size):
                    row[i] = slot.state[i]
                row[size], row[size + 1] = slot.reward, slot.terminated
                row += size + 2
        table = to_array(after, n * m * (size + 2), "d").reshape(n, m, size + 2)
        return table[..., :size], table[..., size], table[..., size + 1].astype(np.bool_)

    def separate_episodes(self):
        """Gives each episode a random stream of its own, so that it does not depend on how earlier ones were played."""
        self.episode_keys = <Random*>self.memory.zeros(self.size, sizeof(Random))
        for run in range(self.size):
            self.episode_keys[run] = self.slots[run].rng

    def close(self):
        """Releases what the task holds besides memory: nothing, for the compiled ones."""
