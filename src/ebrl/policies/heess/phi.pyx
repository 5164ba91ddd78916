"""Products and sums of weights with a vector that is kept in factors, for one run or for each run of a team."""

from ebrl.kernels.lanes cimport BLOCK_VECTORS, in_first_lane
from ebrl.kernels.numbers cimport RUNS, lane, same, sums_of_blocks
from ebrl.kernels.sizes cimport any_sizes, with_common_sizes
from ebrl.policies.heess.rows cimport (
    ABREAST,
    abreast,
    add_outers_abreast,
    add_rows,
    add_rows_abreast,
    add_scaled,
    clear_span,
    copy_span,
    sparse_dot,
)


cdef Phis new_phis(Memory memory, int runs, int stride, int terms) except *:
    cdef Phis phis
    cdef int run
    phis.runs, phis.sizes = runs, any_sizes(stride)
    for run in range(runs):
        phis.of[run] = Phi(NULL, memory.floats(stride), <Term*>memory.zeros(terms, sizeof(Term)), 0, 0)
    return phis


# Weights and factors are passed as copies, which no store can change, and which therefore stay in registers.

cdef inline void multiply_terms(
    Weights weights, const Term* terms, int count, lanes* partial, float* biases, int span, Sizes sizes
) noexcept nogil:
    """Adds their products with W_a to `partial`, and those with b_a to `biases`."""
    cdef int k, v
    cdef const Sparse* actions[ABREAST]
    cdef lanes[ABREAST][SPAN_VECTORS] rows
    for k in range(count):
        actions[k] = terms[k].action
        clear_span(rows[k], sizes)
    add_rows_abreast(rows, weights.action_rows, actions, count, sizes.action, span, sizes)
    for k in range(count):
        for v in range(sizes.span // LANES):
            partial[v] = partial[v] + rows[k][v] * (splat(terms[k].weight) * span_of(terms[k].hidden, span, sizes)[v])
        if span == 0:
            biases[0] += terms[k].weight * sparse_dot(weights.action_bias, actions[k], sizes.action)


cdef inline void product(Weights weights, Phi phi, lanes* block, Sizes sizes) noexcept nogil:
    """Leaves a block whose sum is weights' phi."""
    cdef int span, k, v, vectors = sizes.span // LANES, times = abreast(sizes.action, phi.count)
    cdef lanes[SPAN_VECTORS] partial, rows
    cdef lanes[BLOCK_VECTORS] sums
    cdef float biases = -0.0
    for v in range(BLOCK_VECTORS):
        sums[v] = splat(-0.0)
    for span in range(spans(sizes)):
        copy_span(rows, span_of(weights.hidden_bias, span, sizes), sizes)
        add_rows(rows, weights.state_rows, phi.state, sizes.state, span, sizes)
        for v in range(vectors):
            partial[v] = rows[v] * span_of(phi.hidden, span, sizes)[v]
        for k in range(times):
            multiply_terms(weights, phi.terms + k * ABREAST, ABREAST, partial, &biases, span, sizes)
        for k in range(times * ABREAST, phi.count):
            multiply_terms(weights, phi.terms + k, 1, partial, &biases, span, sizes)
        for v in range(vectors):
            sums[v % BLOCK_VECTORS] = sums[v % BLOCK_VECTORS] + partial[v]
    if phi.state_weight != 0:
        biases += phi.state_weight * sparse_dot(weights.state_bias, phi.state, sizes.state)
    for v in range(BLOCK_VECTORS):
        block[v] = sums[v] + in_first_lane(biases) if v == 0 else sums[v]


cdef inline void add_terms(
    Weights weights, float scale, const Term* terms, int count, int span, Sizes sizes
) noexcept nogil:
    """Adds to W_a and b_a."""
    cdef int k, v
    cdef const Sparse* actions[ABREAST]
    cdef float[ABREAST] shares
    cdef lanes[ABREAST][SPAN_VECTORS] steps
    for k in range(count):
        actions[k], shares[k] = terms[k].action, scale * terms[k].weight
        for v in range(sizes.span // LANES):
            steps[k][v] = splat(shares[k]) * span_of(terms[k].hidden, span, sizes)[v]
    add_outers_abreast(weights.action_rows, actions, count, sizes.action, steps, span, sizes)
    for k in range(count if span == 0 else 0):
        sparse_add(weights.action_bias, shares[k], actions[k], sizes.action)


cdef inline void accumulate(Weights weights, float scale, Phi phi, Sizes sizes) noexcept nogil:
    cdef int span, k, times = abreast(sizes.action, phi.count)
    add_scaled(weights.hidden_bias, scale, phi.hidden, sizes.stride)
    add_to_inputs(weights, scale, phi, sizes)
    for span in range(spans(sizes)):
        for k in range(times):
            add_terms(weights, scale, phi.terms + k * ABREAST, ABREAST, span, sizes)
        for k in range(times * ABREAST, phi.count):
            add_terms(weights, scale, phi.terms + k, 1, span, sizes)


cdef inline void dot_each(Weights** weights, const Phi* phis, int runs, lanes* blocks, Sizes sizes) noexcept nogil:
    cdef int run
    for run in range(runs):
        product(weights[run][0], phis[run], blocks + run * BLOCK_VECTORS, sizes)


cdef inline void add_each(Weights** weights, const Phi* phis, int runs, number scale, Sizes sizes) noexcept nogil:
    cdef int run
    for run in range(runs):
        accumulate(weights[run][0], <float>lane(scale, run), phis[run], sizes)


cdef number dots(Weights** weights, const Phi* phis, int runs, Sizes sizes) noexcept nogil:
    cdef int i
    cdef lanes[RUNS * BLOCK_VECTORS] blocks
    for i in range(RUNS * BLOCK_VECTORS):
        blocks[i] = splat(0)
    with_common_sizes(sizes, dot_each, weights, phis, runs, blocks)
    return sums_of_blocks(blocks)


cdef void adds(Weights** weights, number scale, const Phi* phis, int runs, Sizes sizes) noexcept nogil:
    with_common_sizes(sizes, add_each, weights, phis, runs, scale)


cdef number dot(Weights** weights, const Phis* phis) noexcept nogil:
    """Returns weights' phi, in single precision."""
    return dots(weights, phis.of, phis.runs, phis.sizes)


cdef void add(Weights** weights, number scale, const Phis* phis) noexcept nogil:
    """weights += scale phi"""
    adds(weights, scale, phis.of, phis.runs, phis.sizes)


cdef float dot_one(const Weights* weights, const Phi* phi) noexcept nogil:
    return lane(dots(<Weights**>&weights, phi, 1, any_sizes(weights.stride)), 0)


cdef void add_one(Weights* weights, float scale, const Phi* phi) noexcept nogil:
    adds(&weights, same(scale), phi, 1, any_sizes(weights.stride))
