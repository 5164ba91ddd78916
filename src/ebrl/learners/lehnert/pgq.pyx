"""PGQ: GQ plus the terms that come from the target policy's dependence on theta (Lehnert, eq. 3.15).

Its mean update is minus half the MSPBE's gradient. This is what the author's code does; see pgq_printed.pyx.
"""

from ebrl.kernels.numbers cimport number
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class PGQ(LinearLearner):
    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = rho * delta
        step.mean_next = -rho * self.gamma * u
        step.score = rho * u * (u / 2 - delta)
        step.slope_next = -rho * self.gamma * u
        step.auxiliary = rho * (delta - u)  # eq. 3.17
