"""SARSA: the next action is drawn before the update, and then taken (Lehnert, Algorithm 2)."""

from ebrl.kernels.random cimport categorical
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class Sarsa(LinearLearner):
    def __cinit__(self):
        self.on_policy = True

    cdef void rule(self, double rho, double delta, double u, Increment* step) noexcept nogil:
        step.psi = delta  # eq. 2.23

    cdef void commit(self) noexcept nogil:
        cdef int k
        self.promised = categorical(&self.model.rng, self.next.target, self.actions)
        for k in range(self.actions):
            self.next.target[k] = k == self.promised
