"""The natural gradient w, and the actor's step theta += beta w (Heess et al., eq. 16).

With a sparse state most rows of W_s are neither read nor changed in w for many steps. Such a row is left behind,
and catches up on all its steps at once when its input is next active. Call `catch_up` on a state before reading
theta at it, or adding to w at it. With dense states no row is left behind.
"""

cimport cython

from ebrl.kernels.lanes cimport over_spans
from ebrl.kernels.state cimport State
from ebrl.policies.weights cimport add_scaled


cdef inline void add_row_span(
    float* rows, float scale, const float* source_rows, int i, int first, int stride, int span
) noexcept nogil:
    add_scaled(rows + i * stride + first, scale, source_rows + i * stride + first, span)


cdef inline void catch_up_row(NaturalActor actor, Weights theta, int i) noexcept nogil:
    cdef float lag = <float>(actor.travelled - actor.stamps[i])
    over_spans(theta.stride, add_row_span, theta.state_rows, lag, actor.stored_w.state_rows, i)
    theta.state_bias[i] += lag * actor.stored_w.state_bias[i]


@cython.final
cdef class NaturalActor:
    """w is `w_scale * stored_w`, so that forgetting costs one multiplication."""

    def __cinit__(self, Weights theta not None, bint dense_states):
        self.memory, self.theta, self.w_scale, self.lazy = Memory(), theta, 1, not dense_states
        self.stored_w = Weights(theta.inputs, theta.units, theta.hidden)
        self.stamps = self.memory.doubles(theta.inputs)

    cdef void catch_up(self, const Sparse* state) noexcept nogil:
        cdef int k
        for k in range(state.count if self.lazy else 0):
            catch_up_row(self, self.theta, state.index[k])
            self.stamps[state.index[k]] = self.travelled

    cdef void catch_up_all(self) noexcept nogil:
        cdef int i
        for i in range(self.theta.inputs):
            catch_up_row(self, self.theta, i)
            self.stamps[i] = 0
        self.travelled = 0

    cdef float dot_w(self, const Phi* phi) noexcept nogil:
        return <float>self.w_scale * self.stored_w.dot(phi)

    cdef void add_to_w(self, double scale, const Phi* phi) noexcept nogil:
        self.stored_w.add(<float>(scale / self.w_scale), phi)

    cdef void add_weights_to_w(self, double scale, Weights direction) noexcept nogil:
        self.catch_up_all()
        self.stored_w.add_weights(<float>(scale / self.w_scale), direction)

    cdef void shrink_w(self, double factor) noexcept nogil:
        self.w_scale *= factor
        if self.w_scale < 0.5:
            self.catch_up_all()
            self.stored_w.multiply(<float>self.w_scale)
            self.w_scale = 1

    cdef void follow_w(self, double beta) noexcept nogil:
        cdef double step = beta * self.w_scale
        cdef float* theta = self.theta.state_rows
        cdef const float* w = self.stored_w.state_rows
        cdef int first = 0
        if self.lazy:
            self.travelled += step
            first = <int>(self.theta.hidden_bias - theta)
        add_scaled(theta + first, <float>step, w + first, self.theta.size - first)

    def catch_up_copy(self, Weights copy not None):
        """Brings a copy of theta up to date. Doing that to theta itself would change the run's rounding."""
        for i in range(copy.inputs):
            catch_up_row(self, copy, i)

    def keep(self, State state not None):
        self.stored_w.vector = state.array("stored_w", self.stored_w.vector)
        state.keep("w_scale", &self.w_scale, 1, "d")
        state.keep("travelled", &self.travelled, 1, "d")
        state.keep("stamps", self.stamps, self.theta.inputs, "d")

    @property
    def w(self):
        return self.w_scale * self.stored_w.vector
