"""Dynamics of Baird's star. States 0 to 5 are its points and 6 is its centre."""

from ebrl.kernels.random cimport below
from ebrl.tasks.simulator cimport Simulator, Slot

cdef enum:
    CENTRE = 6
    SOLID = 0


cdef class BairdSimulator(Simulator):
    def __init__(self, task, keys):
        super().__init__(task.interface(), 1, keys, task.step_limit)

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0] = below(&slot.rng, CENTRE + 1)
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        slot.state[0] = CENTRE if slot.action[0] == SOLID else below(&slot.rng, CENTRE)
        slot.reward = 0
        return 0

    cdef void observe(self, Slot* slot) noexcept nogil:
        slot.observation.count = 1
        slot.observation.index[0] = <int>slot.state[0]
        slot.observation.value[0] = 1
