"""What the thesis's author ran as Q-learning: a Boltzmann target with importance sampling.

It is GQ (Algorithm 5) without the gradient correction.
"""

from ebrl.kernels.numbers cimport number
from ebrl.learners.lehnert.linear_learner cimport Increment, LinearLearner


cdef class QRho(LinearLearner):
    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil:
        step.psi = rho * delta
