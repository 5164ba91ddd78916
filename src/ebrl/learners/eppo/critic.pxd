from ebrl.learners.eppo.rollout cimport Rollout
from ebrl.policies.eppo.encoder cimport Inputs
from ebrl.policies.eppo.perceptron cimport Perceptron


cdef class Critic:
    cdef Perceptron network
    cdef double scale, variance, explained_variance
    cdef long long rounds

    cdef double value(self, Inputs state) noexcept nogil
    cdef void evaluate(self, Rollout rollout) noexcept nogil
    cdef void set_targets(self, Rollout rollout) noexcept nogil
    cdef void add_gradient(self, Rollout rollout, const int* steps, Inputs states, int count) noexcept nogil
