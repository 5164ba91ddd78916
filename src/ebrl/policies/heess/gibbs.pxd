from ebrl.kernels.lanes cimport lanes
from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport Signals
from ebrl.policies.heess.visits cimport Visit


cdef struct Layer:
    int blocks, units  # the hidden layer counts its padding, whose weights are 0
    float* table  # [block of this layer][nibble of the other layer][its 16 values][16 units]
    unsigned int* bits  # [chain][block]: 16 units in each
    const lanes* bias


cdef class GibbsSampler:
    cdef Memory memory
    cdef Signals signals
    cdef int sweeps, chains
    cdef bint all_binary
    cdef Layer hidden, visible
    cdef unsigned int* noise
    cdef float* action_fields
    cdef float* masked_bias

    cdef int reserve(self, int chains) except -1
    cdef void seed(self, Random* rng) noexcept nogil
    cdef void draw(self, Visit* visit, float temperature, Random* rng, int count) noexcept nogil
