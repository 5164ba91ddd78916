"""What the thesis's author ran as Q-learning: a Boltzmann target with importance sampling.

It is GQ (Algorithm 5) without the gradient correction.
"""

from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class QRho(LinearLearner):
    cdef void rule(self, double rho, double delta, double u, Increment* step) noexcept nogil:
        step.psi = rho * delta
