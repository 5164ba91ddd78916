from ebrl.kernels.lanes cimport LANES, lanes, splat
from ebrl.kernels.memory cimport Memory
from ebrl.kernels.numbers cimport number
from ebrl.kernels.sizes cimport Sizes, spans
from ebrl.policies.compiled cimport MOST_RUNS
from ebrl.policies.heess.rows cimport SPAN_VECTORS, add_outer, span_of, sparse_add
from ebrl.policies.heess.weights cimport Weights
from ebrl.policies.sparse cimport Sparse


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
    Term* terms
    float state_weight
    int count


cdef struct Phis:
    # One for each run of a team.
    int runs
    Sizes sizes
    Phi of[MOST_RUNS]


cdef Phis new_phis(Memory memory, int runs, int stride, int terms) except *

cdef number dot(Weights** weights, const Phis* phis) noexcept nogil
cdef void add(Weights** weights, number scale, const Phis* phis) noexcept nogil
cdef float dot_one(const Weights* weights, const Phi* phi) noexcept nogil
cdef void add_one(Weights* weights, float scale, const Phi* phi) noexcept nogil


cdef inline void add_to_inputs(Weights weights, float scale, Phi phi, Sizes sizes) noexcept nogil:
    """weights += scale phi, for W_s and b_s alone."""
    cdef int span, v
    cdef lanes[SPAN_VECTORS] step
    for span in range(spans(sizes)):
        for v in range(sizes.span // LANES):
            step[v] = splat(scale) * span_of(phi.hidden, span, sizes)[v]
        add_outer(weights.state_rows, phi.state, sizes.state, step, span, sizes)
    if phi.state_weight != 0:
        sparse_add(weights.state_bias, scale * phi.state_weight, phi.state, sizes.state)
