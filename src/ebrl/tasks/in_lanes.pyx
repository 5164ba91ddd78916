"""The base of the tasks whose physics has one run in each SIMD lane."""

from ebrl.tasks.simulator cimport count_step


cdef class LaneSimulator(Simulator):
    """A task defines `move_together` in place of `move`. It shows its whole state."""

    def __init__(self, interface, int state_size, keys, step_limit, int width):
        """`width` is the number of lanes in the task's vectors."""
        super().__init__(interface, state_size, keys, step_limit)
        self.lanes = self.width = width
        for run in range(self.size):
            Simulator.observe(self, &self.slots[run])
            self.slots[run].observation.value = self.slots[run].state

    cdef void move_together(self, Slot** slots, int count) noexcept nogil:
        """Moves the first `count` slots. Spare lanes repeat the last of them, lest they drift to NaN."""
        with gil:
            raise NotImplementedError

    cdef void observe(self, Slot* slot) noexcept nogil:
        """The observation's values are the state itself."""

    cdef int advance(self, Slot** slots, int count) except -1 nogil:
        cdef Slot* last[MOST_LANES]
        cdef int lane, first = 0
        while first + self.width <= count:
            self.move_together(slots + first, self.width)
            first += self.width
        if first < count:
            for lane in range(self.width):
                last[lane] = slots[min(first + lane, count - 1)]
            self.move_together(last, count - first)
        for lane in range(count):
            count_step(slots[lane], self.step_limit)
        return 0
