"""The base of the tasks whose physics has one run in each SIMD lane."""


cdef class LaneSimulator(Simulator):
    """A task sets `lanes`, and defines `move_together` in place of `move`."""

    cdef void move_together(self, Slot** slots, int count) noexcept nogil:
        """Moves the first `count` slots. Spare lanes repeat the last of them, lest they drift to NaN."""
        with gil:
            raise NotImplementedError

    cdef int move_all(self) except -1 nogil:
        cdef Slot* slots[MOST_LANES]
        cdef int run, lane, count = 0
        for run in range(self.size):
            if self.slots[run].active:
                slots[count] = &self.slots[run]
                count += 1
            if count == self.lanes or (count and run == self.size - 1):
                for lane in range(count, self.lanes):
                    slots[lane] = slots[count - 1]
                self.move_together(slots, count)
                count = 0
        return 0
