from ebrl.kernels.lanes cimport BLOCK, BLOCK_VECTORS, LANES, lanes, over_spans, splat, total
from ebrl.kernels.memory cimport Memory, padded
from ebrl.kernels.state cimport State


cdef struct Sparse:
    int count
    int* index
    float* value
    bint dense  # every entry is listed, in order, and `value` is padded with zeros to whole blocks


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

    # One buffer, in this order. Padding stays 0, and so does one more action unit, which stands for none.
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


cdef inline void sum_rows(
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


cdef inline void affine_span(
    float* out, const float* start, const float* rows, const Sparse* x, int first, int stride, int span
) noexcept nogil:
    sum_rows(<lanes*>(out + first), <lanes*>(start + first), rows + first, x, stride, span)


cdef inline void affine(float* out, const float* start, const float* rows, const Sparse* x, int stride) noexcept nogil:
    """out = start + rows' x"""
    over_spans(stride, affine_span, out, start, rows, x)


cdef inline void add_scaled(float* target, float scale, const float* source, int size) noexcept nogil:
    cdef int j
    for j in range(size // LANES):
        (<lanes*>target)[j] = (<lanes*>target)[j] + splat(scale) * (<const lanes*>source)[j]


cdef inline float dense_dot(const lanes* x, const lanes* y, int blocks) noexcept nogil:
    cdef int block, v
    cdef lanes[BLOCK_VECTORS] sums
    for v in range(BLOCK_VECTORS):
        sums[v] = x[v] * y[v]
        for block in range(1, blocks):
            sums[v] = sums[v] + x[block * BLOCK_VECTORS + v] * y[block * BLOCK_VECTORS + v]
    return total(sums, BLOCK_VECTORS)


cdef inline float sparse_dot(const float* weights, const Sparse* x) noexcept nogil:
    cdef int i
    cdef float product = 0
    if x.dense:
        return dense_dot(<const lanes*>weights, <const lanes*>x.value, padded(x.count) // BLOCK)
    for i in range(x.count):
        product += x.value[i] * weights[x.index[i]]
    return product


cdef inline void sparse_add(float* weights, float scale, const Sparse* x) noexcept nogil:
    cdef int i
    if x.dense:
        add_scaled(weights, scale, x.value, padded(x.count))
    else:
        for i in range(x.count):
            weights[x.index[i]] += scale * x.value[i]


cdef inline Sparse new_sparse(Memory memory, int capacity) except *:
    return Sparse(0, memory.ints(capacity), memory.floats(capacity), False)


cdef inline Sparse new_dense(Memory memory, int size) except *:
    cdef Sparse x = Sparse(size, memory.ints(size), memory.floats(padded(size)), True)
    cdef int i
    for i in range(size):
        x.index[i] = i
    return x


cdef inline int keep_sparse(State state, Sparse* x, int capacity, int size) except -1:
    state.keep_indices("count", &x.count, 1, capacity + 1)
    state.keep_indices("index", x.index, x.count, size)
    return state.keep("value", x.value, x.count, "f")
