from ebrl.kernels.memory cimport Memory

cdef enum:
    MOST_LANES = 8


cdef class Arms:
    cdef Memory memory
    cdef readonly int lanes, compartments, state_size, action_size
    cdef void* shape
    cdef double target_x, target_y, pivot_x, radius, inverse_inertia
    cdef double* state
    cdef double* action
    cdef double* work

    # What `step` finds, lane by lane
    cdef double[MOST_LANES] distance_before, distance_after, winding, turn

    cdef void load(self, int lane, const double* state, const double* action) noexcept nogil
    cdef void store(self, int lane, double* state) noexcept nogil
    cdef void step(self) noexcept nogil
