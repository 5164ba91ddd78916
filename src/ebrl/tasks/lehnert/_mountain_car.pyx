"""Dynamics of Mountain Car, one car in each SIMD lane. A state is position and velocity."""

from ebrl.kernels.numbers cimport RUNS, at_least, clip, equal, lane, number, only, same, set_lane
from ebrl.kernels.reals cimport sine_and_cosine
from ebrl.tasks.in_lanes cimport LaneSimulator
from ebrl.tasks.simulator cimport Slot


cdef inline number next_position(number x, number v) noexcept nogil:
    return clip(x + v, -1.2, 0.6)


cdef inline number next_velocity(number x, number v, number force) noexcept nogil:
    cdef number sine, cosine
    sine_and_cosine(3 * x, &sine, &cosine)
    return clip(v + (0.001 * force - 0.0025 * cosine), -0.07, 0.07)


cdef class MountainCarSimulator(LaneSimulator):
    cdef bint author

    def __init__(self, task, keys):
        super().__init__(task.interface(), 2, keys, task.step_limit, RUNS)
        self.lanes = 2 * RUNS  # each part of a step waits for the one before, so a second team overlaps with the first
        self.author = task.variant == "author"

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0], slot.state[1] = -0.5, 0
        return 0

    cdef void move_together(self, Slot** slots, int count) noexcept nogil:
        cdef number x = same(0), v = x, force = x
        cdef int run
        for run in range(RUNS):
            set_lane(x, run, slots[run].state[0])
            set_lane(v, run, slots[run].state[1])
            set_lane(force, run, slots[run].action[0] - 1)
        if self.author:  # position first, and the left wall leaves the velocity alone
            x = next_position(x, v)
            v = next_velocity(x, v, force)
        else:
            v = next_velocity(x, v, force)
            x = next_position(x, v)
            v = only(~equal(x, same(-1.2)) | at_least(v, same(0)), v)
        for run in range(count):
            slots[run].state[0], slots[run].state[1] = lane(x, run), lane(v, run)
            slots[run].terminated = lane(x, run) >= 0.5
            slots[run].reward = 0 if slots[run].terminated else -1
