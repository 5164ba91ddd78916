"""The base of the algorithms whose rules work on `number`s, which hold one value for each run."""

from cpython.ref cimport PyObject

from ebrl.kernels.numbers cimport is_finite, only, runs_in
from ebrl.learners.agent cimport Agent


cdef class LaneTeam(Team):
    def __cinit__(self):
        self.width = RUNS

    cdef void take(self, PyObject** agents, int runs) noexcept nogil:
        """Spare lanes repeat the last agent, so that their numbers stay ordinary. Nothing is read from them."""
        cdef int run
        self.runs, self.has_diverged = runs, False
        for run in range(RUNS):
            self.agents[run] = agents[min(run, runs - 1)]
            self.exchange(run, True)

    cdef void release(self) noexcept nogil:
        cdef int run
        for run in range(self.runs):
            self.exchange(run, False)

    cdef void exchange(self, int run, bint taking) noexcept nogil:
        """Copies a run's numbers from its agent into its lane, or back. A subclass adds its own."""
        trade(&self.error_squares, run, &(<Agent>self.agents[run]).error_squares, taking)
        trade(&self.errors, run, &(<Agent>self.agents[run]).errors, taking)

    cdef void note_error(self, number delta, mask happens) noexcept nogil:
        self.error_squares += only(happens, delta * delta)
        self.errors += only(happens, same(1))

    cdef void note_divergence(self, number sign, mask happens) noexcept nogil:
        """A run has diverged where `sign` is not finite."""
        cdef unsigned int diverged = runs_in(happens & ~is_finite(sign))
        cdef int run
        for run in range(self.runs if diverged else 0):
            if diverged >> run & 1:
                self.has_diverged = (<Agent>self.agents[run]).diverged = True
