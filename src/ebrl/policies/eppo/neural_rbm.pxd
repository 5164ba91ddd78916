from ebrl.kernels.signals cimport Observation
from ebrl.policies.compiled cimport CompiledPolicy
from ebrl.policies.eppo.encoder cimport Encoder, Inputs
from ebrl.policies.eppo.head cimport Head
from ebrl.policies.eppo.perceptron cimport Perceptron


cdef class NeuralRBM(CompiledPolicy):
    cdef Encoder encoder
    cdef Perceptron network
    cdef Head head
    cdef Inputs inputs

    cdef int prepare_to_learn(self, int rows) except -1
    cdef void condition(self, const Observation* observation) noexcept nogil
    cdef object log_probabilities(self)
