"""The natural gradient w, and the actor's step theta += beta w (Heess et al., eq. 16).

With a sparse state, a step reads only a few rows of W_s, and changes only a few in w. So theta's weights of the inputs
are left behind: the true ones are those that are stored, plus `travelled` times w's. With dense states none are.
"""

from ebrl.kernels.lanes cimport BLOCK
from ebrl.kernels.numbers cimport lane, set_lane
from ebrl.kernels.sizes cimport Sizes, with_common_sizes
from ebrl.policies.heess.phi cimport add, add_to_inputs, dot
from ebrl.policies.heess.rows cimport add_scaled
from ebrl.policies.heess.weights cimport keep_weights, multiply, zeros_like

cdef enum:
    LEAST_DELAY = 256  # steps between two catch-ups, which keep `travelled` small enough for single precision


cdef inline int input_weights(const Weights* weights) noexcept nogil:
    """Returns how many floats W_s and b_s take. They come first."""
    return <int>(weights.hidden_bias - weights.state_rows)


cdef number dot_w(const Actors* actors, const Phis* phi) noexcept nogil:
    """Returns w' phi."""
    cdef number products = dot(<Weights**>actors.stored_w, phi)
    cdef int run
    for run in range(actors.runs):
        if actors.of[run].w_scale != 1:
            set_lane(products, run, <float>actors.of[run].w_scale * <float>lane(products, run))
    return products


cdef inline void hold_back_each(const Actors* actors, number scale, const Phis* phis, Sizes sizes) noexcept nogil:
    """What w has just gained has not travelled with it, so it is taken off theta's stored weights in advance."""
    cdef int run
    cdef Weights theta
    for run in range(actors.runs):
        theta = actors.of[run].theta[0]
        add_to_inputs(theta, -theta.lag * <float>lane(scale, run), phis.of[run], sizes)


cdef void add_to_w(const Actors* actors, number scale, const Phis* phi) noexcept nogil:
    """w += scale phi"""
    cdef int run
    for run in range(actors.runs):
        if actors.of[run].w_scale != 1:
            set_lane(scale, run, lane(scale, run) / actors.of[run].w_scale)
    add(<Weights**>actors.stored_w, scale, phi)
    if actors.of[0].theta.heading != NULL:
        with_common_sizes(phi.sizes, hold_back_each, actors, scale, phi)


cdef inline void follow_each(const Actors* actors, number beta, int first, int count) noexcept nogil:
    cdef Actor* actor
    cdef int run, delay = max(LEAST_DELAY, actors.of[0].theta.inputs)  # catching up costs at most a row a step
    cdef double step
    for run in range(actors.runs):
        actor = actors.of[run]
        step = lane(beta, run) * actor.w_scale
        add_scaled(actor.theta.state_rows + first, <float>step, actor.stored_w.state_rows + first, count)
        if first:
            actor.travelled, actor.steps_behind = actor.travelled + step, actor.steps_behind + 1
            actor.theta.lag = <float>actor.travelled
            if actor.steps_behind >= delay:
                catch_up(actor)


cdef void follow_w(const Actors* actors, number beta) noexcept nogil:
    """theta += beta w"""
    cdef const Weights* theta = actors.of[0].theta
    cdef int first = 0 if theta.heading == NULL else input_weights(theta)
    if theta.size - first == 15 * BLOCK:  # the blocker's, as a constant with which the compiler unrolls the loop
        follow_each(actors, beta, first, 15 * BLOCK)
    else:
        follow_each(actors, beta, first, theta.size - first)


# Of one run

cdef Actor new_actor(Memory memory, Weights* theta, bint dense_states) except *:
    cdef Actor actor = Actor(theta, zeros_like(memory, theta), 1, 0, 0)
    theta.heading = NULL if dense_states else actor.stored_w.state_rows
    return actor


cdef void catch_up_copy(const Actor* actor, Weights* copy) noexcept nogil:
    """Brings a copy of theta up to date. Doing that to theta itself would change the run's rounding."""
    if actor.steps_behind:
        add_scaled(copy.state_rows, actor.theta.lag, actor.stored_w.state_rows, input_weights(copy))


cdef void catch_up(Actor* actor) noexcept nogil:
    catch_up_copy(actor, actor.theta)
    actor.travelled = actor.theta.lag = actor.steps_behind = 0


cdef void add_weights_to_w(Actor* actor, double scale, const Weights* direction) noexcept nogil:
    catch_up(actor)
    add_scaled(actor.stored_w.state_rows, <float>(scale / actor.w_scale), direction.state_rows, direction.size)


cdef void shrink_w(Actor* actor, double factor) noexcept nogil:
    actor.w_scale *= factor
    if actor.w_scale < 0.5:
        catch_up(actor)
        multiply(&actor.stored_w, <float>actor.w_scale)
        actor.w_scale = 1


cdef int catch_up_from_format_2(State state, Actor* actor) except -1:
    """There, each row had a stamp of how far it had travelled."""
    cdef Memory memory = Memory()
    cdef int i, stride = actor.theta.stride
    cdef double* stamps = memory.doubles(actor.theta.inputs)
    cdef float lag
    state.keep("stamps", stamps, actor.theta.inputs, "d")
    for i in range(actor.theta.inputs):
        lag = <float>(actor.travelled - stamps[i])
        add_scaled(actor.theta.state_rows + i * stride, lag, actor.stored_w.state_rows + i * stride, stride)
        actor.theta.state_bias[i] += lag * actor.stored_w.state_bias[i]
    actor.travelled = 0
    return 0


cdef int keep_actor(State state, Actor* actor) except -1:
    keep_weights(state, "stored_w", &actor.stored_w)
    state.keep("w_scale", &actor.w_scale, 1, "d")
    state.keep("travelled", &actor.travelled, 1, "d")
    if state.holds("stamps"):
        return catch_up_from_format_2(state, actor)
    actor.theta.lag = <float>actor.travelled
    return state.keep("steps_behind", &actor.steps_behind, 1, "i")
