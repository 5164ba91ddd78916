"""PGQ as the thesis prints it (Lehnert, Algorithm 9), which leaves the importance ratio off one term."""

from ebrl.kernels.numbers cimport number
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class PrintedPGQ(LinearLearner):
    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = rho * delta
        step.mean_next = -rho * self.gamma * u
        step.score = rho * u * (u / 2 - delta)
        step.slope_next = -self.gamma * u  # eq. 3.15 has rho here too
        step.auxiliary = rho * (delta - u)
