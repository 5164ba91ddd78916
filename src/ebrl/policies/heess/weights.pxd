from ebrl.kernels.lanes cimport LANES, lanes, splat
from ebrl.kernels.memory cimport Memory
from ebrl.kernels.state cimport State


cdef struct Weights:
    int inputs, units, hidden
    int stride, size  # of a padded row, and of everything

    # One buffer, in this order. Padding stays 0, and so does one more action unit, which stands for none.
    float* state_rows
    float* state_bias
    float* hidden_bias
    float* action_rows
    float* action_bias

    # While an actor moves them, the weights of the inputs lag behind by `lag` times its own (learners/heess/actor.pyx).
    const float* heading  # the actor's state rows, or NULL
    float lag


cdef Weights new_weights(Memory memory, int inputs, int units, int hidden) except *
cdef Weights zeros_like(Memory memory, const Weights* other) except *
cdef dict shapes_of(const Weights* weights)
cdef object vector_of(const Weights* weights)
cdef int set_vector(Weights* weights, object values) except -1
cdef int keep_weights(State state, str name, Weights* weights) except -1


cdef inline void multiply(Weights* weights, float factor) noexcept nogil:
    cdef int j
    cdef lanes* own = <lanes*>weights.state_rows
    for j in range(weights.size // LANES):
        own[j] = splat(factor) * own[j]
