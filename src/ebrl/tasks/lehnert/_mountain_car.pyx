"""Dynamics of Mountain Car. The state is position and velocity."""

from ebrl.kernels.reals cimport cosine_of
from ebrl.tasks.simulator cimport Simulator, Slot


cdef inline double next_position(double x, double v) noexcept nogil:
    return min(max(x + v, -1.2), 0.6)


cdef inline double next_velocity(double x, double v, int force) noexcept nogil:
    return min(max(v + (0.001 * force - 0.0025 * cosine_of(3 * x)), -0.07), 0.07)


cdef class MountainCarSimulator(Simulator):
    cdef bint author

    def __init__(self, task, keys):
        super().__init__(task.interface(), 2, keys, task.step_limit)
        self.author = task.variant == "author"

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0], slot.state[1] = -0.5, 0
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        cdef double x = slot.state[0], v = slot.state[1]
        cdef int force = slot.action[0] - 1
        if self.author:  # position first, and the left wall leaves the velocity alone
            x = next_position(x, v)
            v = next_velocity(x, v, force)
        else:
            v = next_velocity(x, v, force)
            x = next_position(x, v)
            if x == -1.2 and v < 0:
                v = 0
        slot.state[0], slot.state[1] = x, v
        slot.terminated = x >= 0.5
        slot.reward = 0 if slot.terminated else -1
        return 0
