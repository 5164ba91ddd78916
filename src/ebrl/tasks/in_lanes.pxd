from ebrl.tasks.simulator cimport Simulator, Slot

cdef enum:
    MOST_LANES = 16


cdef class LaneSimulator(Simulator):
    cdef int width

    cdef void move_together(self, Slot** slots, int count) noexcept nogil
