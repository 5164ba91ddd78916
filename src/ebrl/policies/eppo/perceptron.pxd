from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.policies.eppo.encoder cimport Inputs
from ebrl.policies.eppo.matrix cimport Matrix


cdef class Perceptron:
    cdef Memory memory
    cdef Perceptron below  # None in the first layer
    cdef Matrix weights, bias
    cdef Matrix embedding  # the first layer's weights from the categories; no rows in the others
    cdef int variables, depth, stride
    cdef float* output  # a padded row for each input
    cdef float* error  # the objective's derivative by each output
    cdef float* transposed  # the weights, for the backward pass

    cdef int prepare_to_learn(self, int rows) except -1
    cdef void randomise(self, Random* rng, double gain) noexcept nogil
    cdef void forward(self, Inputs inputs, int rows) noexcept nogil
    cdef void backward(self, Inputs inputs, int rows) noexcept nogil
    cdef void rescale(self, double factor, double shift) noexcept nogil
