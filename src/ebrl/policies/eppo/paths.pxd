from ebrl.kernels.lanes cimport exp_lanes, lanes, maximum, splat
from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.spaces.trellis cimport Trellis


cdef class Paths:
    cdef Memory memory
    cdef Trellis trellis
    cdef int states

    # Each has a row over the hidden states for each node or edge.
    cdef lanes* log_onward  # log T(node). The row of node 0 is log Z(h).
    cdef lanes* chance  # of taking an open edge, once at its source
    cdef lanes* reach  # the probability of passing through a node

    # In one hidden state, for each node
    cdef float* best_score  # of a path to the end
    cdef int* best_edge

    cdef void condition(self, const float* biases, const lanes* field) noexcept nogil
    cdef void add_marginals(self, lanes* marginals) noexcept nogil
    cdef void draw(self, Random* rng, int state, int* action) noexcept nogil
    cdef void best_given(self, const float* biases, const float* field, int state, int* action) noexcept nogil


cdef inline lanes small_exp(lanes x) noexcept nogil:
    """For x <= 0. The floor is invisible beside 1, and keeps products of two clear of the slow subnormal numbers."""
    return exp_lanes(maximum(x, splat(-30)))
