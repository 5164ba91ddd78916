"""Greedy-GQ (Maei et al., 2010; Lehnert, section 2.4.2): GQ with a greedy target and no importance ratio."""

from ebrl.kernels.numbers cimport number
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class GreedyGQ(LinearLearner):
    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = delta
        step.mean_next = -self.gamma * u
        step.auxiliary = delta - u
