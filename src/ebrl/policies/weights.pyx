"""A parameter vector (W_s, W_a, b_h, b_a, b_s) of eq. 2, with one row of hidden weights per visible unit."""

import numpy as np

from ebrl.config import limits

cimport cython

from ebrl.kernels.lanes cimport total
from ebrl.kernels.memory cimport from_array, padded, to_array


cdef inline void add_outer(float* rows, int stride, const Sparse* x, const lanes* y, int span) noexcept nogil:
    cdef int i, v
    cdef lanes value
    cdef lanes* row
    for i in range(x.count):
        row, value = <lanes*>(rows + x.index[i] * stride), splat(x.value[i])
        for v in range(span // LANES):
            row[v] = row[v] + value * y[v]


cdef inline void dot_span(
    float* result, const float* state_rows, const float* action_rows, const float* hidden_bias, const Phi* phi,
    int first, int stride, int span
) noexcept nogil:
    cdef int k, v
    cdef lanes[2 * BLOCK_VECTORS] partial, rows, zeros
    cdef const Term* term
    sum_rows(rows, <lanes*>(hidden_bias + first), state_rows + first, phi.state, stride, span)
    for v in range(span // LANES):
        partial[v], zeros[v] = rows[v] * (<lanes*>(phi.hidden + first))[v], splat(0)
    for k in range(phi.count):
        term = &phi.terms[k]
        sum_rows(rows, zeros, action_rows + first, term.action, stride, span)
        for v in range(span // LANES):
            partial[v] = partial[v] + rows[v] * (splat(term.weight) * (<const lanes*>(term.hidden + first))[v])
    result[0] += total(partial, span // LANES)


cdef inline void add_span(
    float* state_rows, float* action_rows, float* hidden_bias, float scale, const Phi* phi,
    int first, int stride, int span
) noexcept nogil:
    cdef int k, v
    cdef lanes[2 * BLOCK_VECTORS] step
    cdef const Term* term
    for v in range(span // LANES):
        step[v] = splat(scale) * (<lanes*>(phi.hidden + first))[v]
        (<lanes*>(hidden_bias + first))[v] = (<lanes*>(hidden_bias + first))[v] + step[v]
    add_outer(state_rows + first, stride, phi.state, step, span)
    for k in range(phi.count):
        term = &phi.terms[k]
        for v in range(span // LANES):
            step[v] = splat(scale * term.weight) * (<const lanes*>(term.hidden + first))[v]
        add_outer(action_rows + first, stride, term.action, step, span)


@cython.final
cdef class Weights:
    def __cinit__(self, int inputs, int units, int hidden):
        self.memory, self.inputs, self.units, self.hidden = Memory(), inputs, units, hidden
        self.stride = padded(hidden)
        limits.require_at_most(limits.WEIGHTS, (inputs + units + 1) * self.stride, "weights")
        state_bias = inputs * self.stride
        hidden_bias = state_bias + padded(inputs)
        action_rows = hidden_bias + self.stride
        action_bias = action_rows + (units + 1) * self.stride
        self.size = action_bias + padded(units + 1)
        self.state_rows = self.memory.floats(self.size)
        self.state_bias, self.hidden_bias = self.state_rows + <int>state_bias, self.state_rows + <int>hidden_bias
        self.action_rows, self.action_bias = self.state_rows + <int>action_rows, self.state_rows + <int>action_bias

    cdef int allocate(self, Phi* phi, int terms) except -1:
        phi[0] = Phi(NULL, self.memory.floats(self.stride), 0, 0, <Term*>self.memory.zeros(terms, sizeof(Term)))
        return 0

    cdef float dot(self, const Phi* phi) noexcept nogil:
        cdef int k
        cdef float products = 0, biases = 0
        over_spans(self.stride, dot_span, &products, self.state_rows, self.action_rows, self.hidden_bias, phi)
        for k in range(phi.count):
            biases += phi.terms[k].weight * sparse_dot(self.action_bias, phi.terms[k].action)
        if phi.state_weight != 0:
            biases += phi.state_weight * sparse_dot(self.state_bias, phi.state)
        return products + biases

    cdef void add(self, float scale, const Phi* phi) noexcept nogil:
        cdef int k
        over_spans(self.stride, add_span, self.state_rows, self.action_rows, self.hidden_bias, scale, phi)
        for k in range(phi.count):
            sparse_add(self.action_bias, scale * phi.terms[k].weight, phi.terms[k].action)
        if phi.state_weight != 0:
            sparse_add(self.state_bias, scale * phi.state_weight, phi.state)

    cdef void add_weights(self, float scale, Weights other) noexcept nogil:
        add_scaled(self.state_rows, scale, other.state_rows, self.size)

    cdef void multiply(self, float factor) noexcept nogil:
        cdef int j
        cdef lanes* own = <lanes*>self.state_rows
        for j in range(self.size // LANES):
            own[j] = splat(factor) * own[j]

    def shapes(self):
        return {
            "state_weights": (self.inputs, self.hidden),
            "action_weights": (self.units, self.hidden),
            "hidden_bias": (self.hidden,),
            "action_bias": (self.units,),
            "state_bias": (self.inputs,),
        }

    def places(self):
        """Where in the padded buffer each parameter lies, in the order of `shapes`."""
        if self.order is None:
            columns = np.arange(self.hidden)
            self.order = np.concatenate([
                np.add.outer(np.arange(self.inputs) * self.stride, columns).ravel(),
                np.add.outer(np.arange(self.units) * self.stride, columns).ravel()
                + (self.action_rows - self.state_rows),
                columns + (self.hidden_bias - self.state_rows),
                np.arange(self.units) + (self.action_bias - self.state_rows),
                np.arange(self.inputs) + (self.state_bias - self.state_rows),
            ])
        return self.order

    @property
    def vector(self):
        return to_array(self.state_rows, self.size, "f")[self.places()]

    @vector.setter
    def vector(self, values):
        if np.shape(values) != self.places().shape:
            raise ValueError(f"expected {self.places().size} parameters, got the shape {np.shape(values)}")
        buffer = np.zeros(self.size, np.float32)
        buffer[self.places()] = values
        from_array(buffer, self.state_rows, self.size, "f")
