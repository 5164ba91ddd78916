from ebrl.kernels.lanes cimport BLOCK, BLOCK_VECTORS, LANES, lanes, splat
from ebrl.kernels.memory cimport Memory


cdef struct Sparse:
    int count
    int* index
    float* value


cdef struct Term:
    float weight
    const Sparse* action
    const float* hidden


cdef struct Phi:
    # A vector in parameter space, kept in factors because forming it would cost more than the rest of a step:
    #   (state x hidden,  sum of weight * action x hidden,  hidden,  sum of weight * action,  state_weight * state)
    # with the sums over `terms`. It holds features phi(s, a), their means, and scores psi(s, a).
    const Sparse* state
    float* hidden
    float state_weight
    int count
    Term* terms


cdef class Weights:
    cdef Memory memory
    cdef readonly int inputs, units, hidden
    cdef int stride, size  # of a padded row, and of everything
    cdef object order

    # One buffer, in this order. Padding stays 0.
    cdef float* state_rows
    cdef float* state_bias
    cdef float* hidden_bias
    cdef float* action_rows
    cdef float* action_bias

    cdef int allocate(self, Phi* phi, int terms) except -1
    cdef float dot(self, const Phi* phi) noexcept nogil
    cdef void add(self, float scale, const Phi* phi) noexcept nogil
    cdef void add_weights(self, float scale, Weights other) noexcept nogil
    cdef void multiply(self, float factor) noexcept nogil


# A row is worked through in spans of one or two blocks. Called with a constant span, a function keeps it in registers.

cdef inline void affine_span(
    lanes* out, const lanes* start, const float* rows, const Sparse* x, int stride, int span
) noexcept nogil:
    cdef int i, v
    cdef lanes[2 * BLOCK_VECTORS] sums
    for v in range(span // LANES):
        sums[v] = start[v]
    for i in range(x.count):
        for v in range(span // LANES):
            sums[v] = sums[v] + splat(x.value[i]) * (<const lanes*>(rows + x.index[i] * stride))[v]
    for v in range(span // LANES):
        out[v] = sums[v]


cdef inline void affine(float* out, const float* start, const float* rows, const Sparse* x, int stride) noexcept nogil:
    """out = start + rows' x"""
    cdef int j
    if stride == BLOCK:
        affine_span(<lanes*>out, <lanes*>start, rows, x, BLOCK, BLOCK)
    elif stride == 2 * BLOCK:
        affine_span(<lanes*>out, <lanes*>start, rows, x, 2 * BLOCK, 2 * BLOCK)
    else:
        for j in range(stride // BLOCK):
            affine_span(<lanes*>(out + j * BLOCK), <lanes*>(start + j * BLOCK), rows + j * BLOCK, x, stride, BLOCK)


cdef inline float sparse_dot(const float* weights, const Sparse* x) noexcept nogil:
    cdef int i
    cdef float total = 0
    for i in range(x.count):
        total += x.value[i] * weights[x.index[i]]
    return total


cdef inline void sparse_add(float* weights, float scale, const Sparse* x) noexcept nogil:
    cdef int i
    for i in range(x.count):
        weights[x.index[i]] += scale * x.value[i]


cdef inline Sparse new_sparse(Memory memory, int capacity) except *:
    return Sparse(0, memory.ints(capacity), memory.floats(capacity))
