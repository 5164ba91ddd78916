"""SARSA: the next action is drawn before the update, and then taken (Lehnert, Algorithm 2)."""

from ebrl.kernels.numbers cimport equal, number, only, same
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class Sarsa(LinearLearner):
    is_on_policy = True

    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = delta  # eq. 2.23

    cdef bint commit(self, unsigned int continuing) noexcept nogil:
        cdef int k
        self.promised = self.draw_from(&self.next, self.next.target, continuing)
        for k in range(self.actions):
            self.next.target[k] = only(equal(self.promised, same(k)), same(1))
        return True
