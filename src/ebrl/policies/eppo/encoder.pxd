from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation
from ebrl.policies.inputs cimport InputScaler
from ebrl.policies.sparse cimport Sparse


cdef struct Inputs:
    # Encoded observations, one after another.
    float* numbers  # of each: its real entries and plain bits, standardised
    int* categories  # of each: which category each of its one-of-N variables is in


cdef class Encoder:
    cdef Memory memory
    cdef readonly int numbers, variables, categories
    cdef readonly InputScaler scaler
    cdef int* place  # of each entry of the flat observation, among the numbers or among the categories
    cdef int* variable  # to which each entry belongs, or -1 for a number
    cdef Observation raw  # the numbers before they are standardised
    cdef Sparse scaled

    cdef Inputs allocate(self, Py_ssize_t rows) except *
    cdef Inputs row(self, Inputs inputs, Py_ssize_t row) noexcept nogil
    cdef void copy(self, Inputs source, Inputs target) noexcept nogil
    cdef void encode(self, const Observation* observation, Inputs target, bint adapt) noexcept nogil
