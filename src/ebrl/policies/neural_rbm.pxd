from ebrl.kernels.signals cimport Observation
from ebrl.policies.compiled cimport CompiledPolicy
from ebrl.policies.encoder cimport Encoder, Inputs
from ebrl.policies.head cimport Head
from ebrl.policies.perceptron cimport Perceptron


cdef class NeuralRBM(CompiledPolicy):
    cdef Encoder encoder
    cdef Perceptron network
    cdef Head head
    cdef Inputs inputs

    cdef int prepare_to_learn(self, int rows) except -1
    cdef void condition(self, const Observation* observation) noexcept nogil
    cdef object log_probabilities(self)
