from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport Signals
from ebrl.policies.weights cimport Weights


cdef struct Part:
    # The joint actions of a run of groups, with what each adds to one block of the hidden field and to -F.
    int first_group, groups, count
    int* choices
    float* field
    float* bias


cdef class Enumerator:
    cdef Memory memory
    cdef Signals signals
    cdef Part head, tail
    cdef int width  # the head's count, padded
    cdef int rows

    # Tables of [tail][head], which are also read as `rows` rows of 16 columns
    cdef float* weights
    cdef float* column_sums  # of the weights down to each row
    cdef float* before_column  # the sum of all columns to the left, and lastly the total

    cdef void weigh(self, Weights theta, const float* field, float temperature) noexcept nogil
    cdef void draw(self, Random* rng, int* action) noexcept nogil
    cdef double probability(self, const int* action) noexcept nogil
