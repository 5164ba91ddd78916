"""Expected SARSA: the next action is averaged over the behaviour policy (Lehnert, eq. 2.26)."""

from ebrl.kernels.numbers cimport number
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class ExpectedSarsa(LinearLearner):
    is_on_policy = True

    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = delta
