from ebrl.kernels.numbers cimport RUNS, lane, mask, number, same, set_lane
from ebrl.learners.team cimport Team, Turn


cdef class LaneTeam(Team):
    cdef number error_squares, errors  # the sum and count of squared TD errors
    cdef bint has_diverged

    cdef void exchange(self, int run, bint taking) noexcept nogil
    cdef void note_error(self, number delta, mask happens) noexcept nogil
    cdef void note_divergence(self, number sign, mask happens) noexcept nogil


cdef inline void trade(number* held, int run, double* own, bint taking) noexcept nogil:
    """Copies an agent's own value into its lane, or back."""
    if taking:
        set_lane(held[0], run, own[0])
    else:
        own[0] = lane(held[0], run)


cdef inline number rewards_of(const Turn* turns, int runs) noexcept nogil:
    cdef int run
    cdef number rewards = same(0)
    for run in range(RUNS):
        set_lane(rewards, run, turns[min(run, runs - 1)].reward)
    return rewards


cdef inline unsigned int continuing_runs(const Turn* turns, int runs) noexcept nogil:
    """Returns a bit for each run whose step has led to a state, and not to an ending of value 0."""
    cdef int run
    cdef unsigned int continuing = 0
    for run in range(runs):
        continuing |= <unsigned int>(turns[run].observation != NULL) << run
    return continuing
