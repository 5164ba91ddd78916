"""SARSA: the next action is drawn before the update, and then taken (Lehnert, Algorithm 2)."""

from ebrl.kernels.random cimport categorical
from ebrl.kernels.signals cimport Observation
from ebrl.learners.linear_learner cimport Increment, LinearLearner


cdef class Sarsa(LinearLearner):
    cdef int promised

    def __cinit__(self):
        self.on_policy = True

    cdef void rule(self, double rho, double delta, double u, Increment* step) noexcept nogil:
        step.psi = delta  # eq. 2.23

    cdef void look_ahead(self) noexcept nogil:
        cdef int k
        LinearLearner.look_ahead(self)
        self.promised = categorical(&self.model.rng, self.next.target, self.actions)
        for k in range(self.actions):
            self.next.target[k] = k == self.promised

    cdef int next_action(self) noexcept nogil:
        return self.promised if self.promised >= 0 else LinearLearner.next_action(self)

    cdef int start(self, const Observation* observation, int* action) except -1 nogil:
        self.promised = -1
        return LinearLearner.start(self, observation, action)
