"""Dynamics of the grid world. The state is the agent's cell, numbered row by row from the top left."""

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.random cimport below
from ebrl.tasks.simulator cimport Simulator, Slot


cdef class GridWorldSimulator(Simulator):
    cdef int* neighbour
    cdef int* starts
    cdef int start_count, goal

    def __init__(self, task, keys):
        super().__init__(task.interface(), 1, keys, task.step_limit)
        self.goal, self.start_count = task.cells("G")[0], len(task.cells("."))
        self.starts = self.memory.ints(self.start_count)
        from_array(task.cells("."), self.starts, self.start_count, "i")
        self.neighbour = self.memory.ints(4 * self.signals.inputs)
        from_array(task.neighbours(), self.neighbour, 4 * self.signals.inputs, "i")

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0] = self.starts[below(&slot.rng, self.start_count)]
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        cdef int cell = self.neighbour[4 * <int>slot.state[0] + slot.action[0]]
        slot.state[0] = cell
        slot.terminated = cell == self.goal
        slot.reward = 2 if slot.terminated else -1
        return 0

    cdef void observe(self, Slot* slot) noexcept nogil:
        slot.observation.count = 1
        slot.observation.index[0] = <int>slot.state[0]
        slot.observation.value[0] = 1
