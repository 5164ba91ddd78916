# Arithmetic on padded rows of hidden units, one unit in each lane.
from ebrl.kernels.lanes cimport BLOCK, BLOCK_VECTORS, LANES, lanes, splat, total
from ebrl.kernels.memory cimport padded
from ebrl.kernels.sizes cimport Form, Sizes, spans
from ebrl.policies.heess.weights cimport Weights
from ebrl.policies.sparse cimport Sparse

cdef enum:
    SPAN_VECTORS = 8  # the most, which is at the narrowest SIMD level
    ABREAST = 3  # dense vectors that are multiplied by one matrix at once, so that their sums overlap


cdef inline lanes* span_of(const float* row, int span, Sizes sizes) noexcept nogil:
    return <lanes*>(row + span * sizes.span)


cdef inline lanes* row_span(const float* rows, size_t row, int span, Sizes sizes) noexcept nogil:
    return span_of(rows + row * sizes.stride, span, sizes)


cdef inline int count_of(const Sparse* x, Form form) noexcept nogil:
    return form.ones or form.entries or x.count


cdef inline int index_of(const Sparse* x, Form form, int i) noexcept nogil:
    return i if form.entries else x.index[i]


cdef inline void add_rows(
    lanes* sums, const float* rows, const Sparse* x, Form form, int span, Sizes sizes
) noexcept nogil:
    """sums += rows' x, within one span."""
    cdef int i, v
    cdef const lanes* row
    for i in range(count_of(x, form)):
        row = row_span(rows, index_of(x, form, i), span, sizes)
        for v in range(sizes.span // LANES):
            sums[v] = sums[v] + (row[v] if form.ones else splat(x.value[i]) * row[v])


cdef inline void clear_span(lanes* sums, Sizes sizes) noexcept nogil:
    cdef int v
    for v in range(sizes.span // LANES):
        sums[v] = splat(-0.0)  # unlike +0, it changes no sum, and so the compiler leaves it out


cdef inline void sum_rows(
    lanes* sums, const float* rows, const Sparse* x, Form form, int span, Sizes sizes
) noexcept nogil:
    """sums = rows' x, within one span."""
    clear_span(sums, sizes)
    add_rows(sums, rows, x, form, span, sizes)


cdef inline void add_outer(
    float* rows, const Sparse* x, Form form, const lanes* y, int span, Sizes sizes
) noexcept nogil:
    """rows += x y', within one span."""
    cdef int i, v
    cdef lanes* row
    cdef lanes value
    for i in range(count_of(x, form)):
        row, value = row_span(rows, index_of(x, form, i), span, sizes), splat(1 if form.ones else x.value[i])
        for v in range(sizes.span // LANES):
            row[v] = row[v] + (y[v] if form.ones else value * y[v])


cdef inline int abreast(Form form, int count) noexcept nogil:
    """Returns how many times to take ABREAST of so many vectors. The narrowest level lacks the registers."""
    return count // ABREAST if form.entries and LANES > 4 else 0


cdef inline void add_rows_abreast(
    lanes[ABREAST][SPAN_VECTORS] sums, const float* rows, const Sparse** x, int count, Form form, int span, Sizes sizes
) noexcept nogil:
    """`add_rows` for each of `count` vectors. Several must be dense."""
    cdef int i, j, v
    if count == 1:
        add_rows(sums[0], rows, x[0], form, span, sizes)
        return
    for i in range(form.entries):
        for j in range(count):
            for v in range(sizes.span // LANES):
                sums[j][v] = sums[j][v] + splat(x[j].value[i]) * row_span(rows, i, span, sizes)[v]


cdef inline void add_outers_abreast(
    float* rows, const Sparse** x, int count, Form form, lanes[ABREAST][SPAN_VECTORS] y, int span, Sizes sizes
) noexcept nogil:
    """`add_outer` likewise."""
    cdef int i, j, v
    cdef const float* values[ABREAST]
    cdef lanes[SPAN_VECTORS] row
    if count == 1:
        add_outer(rows, x[0], form, y[0], span, sizes)
        return
    for j in range(count):
        values[j] = x[j].value
    for i in range(form.entries):
        copy_span(row, row_span(rows, i, span, sizes), sizes)
        for j in range(count):
            for v in range(sizes.span // LANES):
                row[v] = row[v] + splat(values[j][i]) * y[j][v]
        copy_span(row_span(rows, i, span, sizes), row, sizes)


cdef inline void copy_span(lanes* target, const lanes* source, Sizes sizes) noexcept nogil:
    cdef int v
    for v in range(sizes.span // LANES):
        target[v] = source[v]


cdef inline void state_field(float* out, Weights theta, const Sparse* state, Sizes sizes) noexcept nogil:
    """out = W_s' s + b_h"""
    cdef int span, v
    cdef lanes[SPAN_VECTORS] sums, behind
    for span in range(spans(sizes)):
        copy_span(sums, span_of(theta.hidden_bias, span, sizes), sizes)
        add_rows(sums, theta.state_rows, state, sizes.state, span, sizes)
        if theta.heading != NULL:
            sum_rows(behind, theta.heading, state, sizes.state, span, sizes)
            for v in range(sizes.span // LANES):
                sums[v] = sums[v] + splat(theta.lag) * behind[v]
        copy_span(span_of(out, span, sizes), sums, sizes)


cdef inline void add_scaled(float* target, float scale, const float* source, int size) noexcept nogil:
    """For whole blocks."""
    cdef int _block, v
    for _block in range(size // BLOCK):
        for v in range(BLOCK_VECTORS):
            (<lanes*>target)[v] = (<lanes*>target)[v] + splat(scale) * (<const lanes*>source)[v]
        target, source = target + BLOCK, source + BLOCK


cdef inline float dense_dot(const lanes* x, const lanes* y, int blocks) noexcept nogil:
    cdef int block, v
    cdef lanes[BLOCK_VECTORS] sums
    for v in range(BLOCK_VECTORS):
        sums[v] = x[v] * y[v]
        for block in range(1, blocks):
            sums[v] = sums[v] + x[block * BLOCK_VECTORS + v] * y[block * BLOCK_VECTORS + v]
    return total(sums, BLOCK_VECTORS)


cdef inline float sparse_dot(const float* weights, const Sparse* x, Form form) noexcept nogil:
    cdef int i
    cdef float product = -0.0
    if form.entries or not form.ones and x.dense:
        return dense_dot(<const lanes*>weights, <const lanes*>x.value, padded(count_of(x, form)) // BLOCK)
    for i in range(count_of(x, form)):
        product += weights[x.index[i]] if form.ones else x.value[i] * weights[x.index[i]]
    return product


cdef inline void sparse_add(float* weights, float scale, const Sparse* x, Form form) noexcept nogil:
    cdef int i
    if form.entries or not form.ones and x.dense:
        add_scaled(weights, scale, x.value, padded(count_of(x, form)))
        return
    for i in range(count_of(x, form)):
        weights[x.index[i]] += scale if form.ones else scale * x.value[i]
