"""The natural gradient w, and the actor's step theta += beta w (Heess et al., eq. 16).

With a sparse state most rows of W_s are neither read nor changed in w for many steps. Such a row is left behind,
and catches up on all its steps at once when its input is next active. Call `catch_up` on a state before reading
theta at it, or adding to w at it. With dense states no row is left behind.
"""

from ebrl.kernels.lanes cimport BLOCK
from ebrl.kernels.numbers cimport lane, set_lane
from ebrl.kernels.sizes cimport Sizes, with_common_sizes
from ebrl.policies.heess.phi cimport add, dot
from ebrl.policies.heess.rows cimport add_scaled, count_of
from ebrl.policies.heess.weights cimport keep_weights, multiply, zeros_like
from ebrl.policies.sparse cimport Sparse


cdef inline void catch_up_row(Actor actor, Weights theta, size_t i, int stride) noexcept nogil:
    cdef float lag = <float>(actor.travelled - actor.stamps[i])
    add_scaled(theta.state_rows + i * stride, lag, actor.stored_w.state_rows + i * stride, stride)
    theta.state_bias[i] += lag * actor.stored_w.state_bias[i]


cdef inline void catch_up_each(const Actors* actors, const Visits* visits, Sizes sizes) noexcept nogil:
    cdef int run, k, row
    cdef Actor actor  # copies, which no store can change, and so stay in registers
    cdef Weights theta
    cdef Sparse state
    for run in range(visits.runs):
        actor, state = actors.of[visits.lane[run]][0], visits.of[run].state
        theta = actor.theta[0]
        for k in range(count_of(&state, sizes.state)):
            row = state.index[k]
            catch_up_row(actor, theta, row, sizes.stride)
            actor.stamps[row] = actor.travelled


cdef void catch_up(const Actors* actors, const Visits* visits) noexcept nogil:
    if actors.of[0].lazy:
        with_common_sizes(visits.sizes, catch_up_each, actors, visits)


cdef number dot_w(const Actors* actors, const Phis* phi) noexcept nogil:
    """Returns w' phi."""
    cdef number products = dot(<Weights**>actors.stored_w, phi)
    cdef int run
    for run in range(actors.runs):
        if actors.of[run].w_scale != 1:
            set_lane(products, run, <float>actors.of[run].w_scale * <float>lane(products, run))
    return products


cdef void add_to_w(const Actors* actors, number scale, const Phis* phi) noexcept nogil:
    """w += scale phi"""
    cdef int run
    for run in range(actors.runs):
        if actors.of[run].w_scale != 1:
            set_lane(scale, run, lane(scale, run) / actors.of[run].w_scale)
    add(<Weights**>actors.stored_w, scale, phi)


cdef inline void follow_each(const Actors* actors, number beta, int first, int count) noexcept nogil:
    cdef Actor* actor
    cdef int run
    cdef double step
    for run in range(actors.runs):
        actor = actors.of[run]
        step = lane(beta, run) * actor.w_scale
        if actor.lazy:
            actor.travelled += step
        add_scaled(actor.theta.state_rows + first, <float>step, actor.stored_w.state_rows + first, count)


cdef void follow_w(const Actors* actors, number beta) noexcept nogil:
    """theta += beta w"""
    cdef const Weights* theta = actors.of[0].theta
    cdef int first = <int>(theta.hidden_bias - theta.state_rows) if actors.of[0].lazy else 0
    if theta.size - first == 15 * BLOCK:  # the blocker's, as a constant with which the compiler unrolls the loop
        follow_each(actors, beta, first, 15 * BLOCK)
    else:
        follow_each(actors, beta, first, theta.size - first)


# Of one run

cdef Actor new_actor(Memory memory, Weights* theta, bint dense_states) except *:
    return Actor(theta, zeros_like(memory, theta), 1, not dense_states, 0, memory.doubles(theta.inputs))


cdef void catch_up_copy(const Actor* actor, Weights* copy) noexcept nogil:
    """Brings a copy of theta up to date. Doing that to theta itself would change the run's rounding."""
    cdef int i
    for i in range(copy.inputs):
        catch_up_row(actor[0], copy[0], i, copy.stride)


cdef void catch_up_all(Actor* actor) noexcept nogil:
    cdef int i
    catch_up_copy(actor, actor.theta)
    for i in range(actor.theta.inputs):
        actor.stamps[i] = 0
    actor.travelled = 0


cdef void add_weights_to_w(Actor* actor, double scale, const Weights* direction) noexcept nogil:
    catch_up_all(actor)
    add_scaled(actor.stored_w.state_rows, <float>(scale / actor.w_scale), direction.state_rows, direction.size)


cdef void shrink_w(Actor* actor, double factor) noexcept nogil:
    actor.w_scale *= factor
    if actor.w_scale < 0.5:
        catch_up_all(actor)
        multiply(&actor.stored_w, <float>actor.w_scale)
        actor.w_scale = 1


cdef int keep_actor(State state, Actor* actor) except -1:
    keep_weights(state, "stored_w", &actor.stored_w)
    state.keep("w_scale", &actor.w_scale, 1, "d")
    state.keep("travelled", &actor.travelled, 1, "d")
    return state.keep("stamps", actor.stamps, actor.theta.inputs, "d")
