"""GQ(0): descends the MSPBE as if the target policy did not depend on theta (Lehnert, Algorithm 5)."""

from ebrl.kernels.numbers cimport number
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class GQ(LinearLearner):
    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = rho * delta
        step.mean_next = -rho * self.gamma * u
        step.auxiliary = rho * (delta - u)
