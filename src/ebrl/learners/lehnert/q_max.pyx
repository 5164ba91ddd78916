"""Q-learning as the thesis defines it (Lehnert, Algorithm 3). Its target is greedy, so delta holds the max."""

from ebrl.kernels.numbers cimport number
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class QMax(LinearLearner):
    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = delta  # eq. 2.27
