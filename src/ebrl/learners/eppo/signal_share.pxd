from ebrl.kernels.memory cimport Memory
from ebrl.learners.eppo.rollout cimport Rollout
from ebrl.policies.eppo.neural_rbm cimport NeuralRBM


cdef class SignalShare:
    cdef Memory memory
    cdef NeuralRBM model
    cdef Rollout rollout
    cdef list matrices
    cdef Py_ssize_t size
    cdef double* total  # of the blocks' gradients, matrix after matrix

    cdef double measure(self, const double* x) except -1
    cdef void add_gradient(self, const double* x, double mean, double deviation, int first, int last) noexcept nogil
    cdef double take_gradient(self) except -1
