from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport Signals
from ebrl.policies.weights cimport Sparse, Weights


cdef struct Part:
    # The joint actions of a run of groups.
    int first_group, groups, count
    int room  # the count, padded with repeats of the last action
    int* units  # [group][action]: the unit that is on, or the one that stands for none
    int* bits  # [action]: the binary groups that are on
    float* logits  # [action]: the terms of -F that depend on this part alone


cdef class Enumerator:
    cdef Memory memory
    cdef Signals signals
    cdef Part head, tail
    cdef float* padding  # what each head adds to -F: 0, unless it is a repeat
    cdef float* odds  # [action unit][hidden unit of the block in hand]
    cdef float* head_fields
    cdef float* tail_fields

    # Tables of [block of 16 heads][tail][head in its block], which are also read as `rows` rows of 16 columns
    cdef int rows
    cdef float* logits
    cdef float* weights  # at first, a factor that exp(logit) still lacks
    cdef float* column_sums  # of the weights down to each row
    cdef float* before_column  # the sum of all columns to the left
    cdef float total

    cdef void weigh(self, Weights theta, const float* field, float temperature) noexcept nogil
    cdef void draw(self, Random* rng, int count, Sparse* actions) noexcept nogil
    cdef double probability(self, const int* action) noexcept nogil
