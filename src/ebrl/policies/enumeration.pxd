from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport Signals
from ebrl.policies.weights cimport Weights


cdef struct Part:
    # The joint actions of a run of groups, with what each adds to one block of the hidden field and to -F.
    int first_group, last_group, count
    float* field
    float* bias


cdef class Enumerator:
    cdef Memory memory
    cdef Signals signals
    cdef int count, leaves
    cdef Part head, tail
    cdef int* head_of
    cdef int* tail_of
    cdef float* logits
    cdef float* tree

    cdef void weigh(self, Weights theta, const float* field, float temperature) noexcept nogil
    cdef int draw(self, Random* rng) noexcept nogil
    cdef double probability(self, int joint) noexcept nogil
