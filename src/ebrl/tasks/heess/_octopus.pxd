from ebrl.tasks.in_lanes cimport MOST_LANES


cdef class Arms:
    cdef readonly int lanes, state_size, action_size

    # What `step` finds, lane by lane
    cdef double[MOST_LANES] approach, turn
    cdef bint[MOST_LANES] is_hit

    cdef void load(self, int lane, const double* state, const int* action) noexcept nogil
    cdef void store(self, int lane, double* state) noexcept nogil
    cdef void step(self) noexcept nogil
