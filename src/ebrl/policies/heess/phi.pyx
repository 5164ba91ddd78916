"""Products and sums of weights with a vector that is kept in factors, for one run or for each run of a team."""

from ebrl.kernels.lanes cimport BLOCK_VECTORS, LANES, in_first_lane, lanes, splat
from ebrl.kernels.numbers cimport RUNS, lane, same, sums_of_blocks
from ebrl.kernels.sizes cimport any_sizes, spans, with_common_sizes
from ebrl.policies.heess.rows cimport (
    ABREAST,
    SPAN_VECTORS,
    abreast,
    add_outer,
    add_outers_abreast,
    add_rows,
    add_rows_abreast,
    copy_span,
    span_of,
    sparse_add,
    sparse_dot,
    sum_rows,
)


cdef Phis new_phis(Memory memory, int runs, int stride, int terms) except *:
    cdef Phis phis
    cdef int run
    phis.runs, phis.sizes = runs, any_sizes(stride)
    for run in range(runs):
        phis.of[run] = Phi(NULL, memory.floats(stride), <Term*>memory.zeros(terms, sizeof(Term)), 0, 0)
    return phis


# Weights and factors are passed as copies, which no store can change, and which therefore stay in registers.

cdef inline void product(Weights weights, Phi phi, lanes* block, Sizes sizes) noexcept nogil:
    """Leaves a block whose sum is weights' phi."""
    cdef int span, k, v, vectors = sizes.span // LANES
    cdef lanes[SPAN_VECTORS] partial, rows
    cdef lanes[BLOCK_VECTORS] sums
    cdef Term term
    cdef float biases = -0.0
    cdef int j, rest = abreast(sizes.action, phi.count)
    cdef lanes[ABREAST][SPAN_VECTORS] several
    cdef const Sparse* actions[ABREAST]
    for v in range(BLOCK_VECTORS):
        sums[v] = splat(-0.0)
    for span in range(spans(sizes)):
        copy_span(rows, span_of(weights.hidden_bias, span, sizes), sizes)
        add_rows(rows, weights.state_rows, phi.state, sizes.state, span, sizes)
        for v in range(vectors):
            partial[v] = rows[v] * span_of(phi.hidden, span, sizes)[v]
        for k in range(0, rest, 3):
            for j in range(ABREAST):
                actions[j] = phi.terms[k + j].action
                for v in range(vectors):
                    several[j][v] = splat(-0.0)
            add_rows_abreast(several, weights.action_rows, actions, sizes.action, span, sizes)
            for j in range(ABREAST):
                term = phi.terms[k + j]
                for v in range(vectors):
                    partial[v] = partial[v] + several[j][v] * (splat(term.weight) * span_of(term.hidden, span, sizes)[v])
                if span == 0:
                    biases += term.weight * sparse_dot(weights.action_bias, term.action, sizes.action)
        for k in range(rest, phi.count):
            term = phi.terms[k]
            sum_rows(rows, weights.action_rows, term.action, sizes.action, span, sizes)
            for v in range(vectors):
                partial[v] = partial[v] + rows[v] * (splat(term.weight) * span_of(term.hidden, span, sizes)[v])
            if span == 0:
                biases += term.weight * sparse_dot(weights.action_bias, term.action, sizes.action)
        for v in range(vectors):
            sums[v % BLOCK_VECTORS] = sums[v % BLOCK_VECTORS] + partial[v]
    if phi.state_weight != 0:
        biases += phi.state_weight * sparse_dot(weights.state_bias, phi.state, sizes.state)
    for v in range(BLOCK_VECTORS):
        block[v] = sums[v] + in_first_lane(biases) if v == 0 else sums[v]


cdef inline void accumulate(Weights weights, float scale, Phi phi, Sizes sizes) noexcept nogil:
    cdef int span, k, v, vectors = sizes.span // LANES
    cdef lanes[SPAN_VECTORS] step
    cdef lanes* hidden_bias
    cdef int j, rest = abreast(sizes.action, phi.count)
    cdef lanes[ABREAST][SPAN_VECTORS] several
    cdef const Sparse* actions[ABREAST]
    cdef Term term
    for span in range(spans(sizes)):
        hidden_bias = span_of(weights.hidden_bias, span, sizes)
        for v in range(vectors):
            step[v] = splat(scale) * span_of(phi.hidden, span, sizes)[v]
            hidden_bias[v] = hidden_bias[v] + step[v]
        add_outer(weights.state_rows, phi.state, sizes.state, step, span, sizes)
        for k in range(0, rest, 3):
            for j in range(ABREAST):
                term = phi.terms[k + j]
                actions[j] = term.action
                for v in range(vectors):
                    several[j][v] = splat(scale * term.weight) * span_of(term.hidden, span, sizes)[v]
                if span == 0:
                    sparse_add(weights.action_bias, scale * term.weight, term.action, sizes.action)
            add_outers_abreast(weights.action_rows, actions, sizes.action, several, span, sizes)
        for k in range(rest, phi.count):
            term = phi.terms[k]
            for v in range(vectors):
                step[v] = splat(scale * term.weight) * span_of(term.hidden, span, sizes)[v]
            add_outer(weights.action_rows, term.action, sizes.action, step, span, sizes)
            if span == 0:
                sparse_add(weights.action_bias, scale * term.weight, term.action, sizes.action)
    if phi.state_weight != 0:
        sparse_add(weights.state_bias, scale * phi.state_weight, phi.state, sizes.state)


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
