"""Expected SARSA: the next action is averaged over the behaviour policy (Lehnert, eq. 2.26)."""

from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class ExpectedSarsa(LinearLearner):
    def __cinit__(self):
        self.on_policy = True

    cdef void rule(self, double rho, double delta, double u, Increment* step) noexcept nogil:
        step.psi = delta
