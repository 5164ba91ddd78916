"""A parameter vector (W_s, W_a, b_h, b_a, b_s) of eq. 2, with one row of hidden weights per visible unit."""

from functools import lru_cache

import numpy as np

from ebrl.config import limits

from ebrl.kernels.memory cimport from_array, padded, to_array


cdef Weights new_weights(Memory memory, int inputs, int units, int hidden) except *:
    cdef Weights weights
    cdef int stride = padded(hidden)
    limits.require_at_most(limits.WEIGHTS, (<long long>inputs + units + 1) * stride, "weights")
    weights.inputs, weights.units, weights.hidden, weights.stride = inputs, units, hidden, stride
    weights.size = (inputs + 1 + units + 1) * stride + padded(inputs) + padded(units + 1)
    weights.state_rows = memory.floats(weights.size)
    weights.state_bias = weights.state_rows + inputs * stride
    weights.hidden_bias = weights.state_bias + padded(inputs)
    weights.action_rows = weights.hidden_bias + stride
    weights.action_bias = weights.action_rows + (units + 1) * stride
    weights.heading, weights.lag = NULL, 0
    return weights


cdef Weights zeros_like(Memory memory, const Weights* other) except *:
    return new_weights(memory, other.inputs, other.units, other.hidden)


cdef dict shapes_of(const Weights* weights):
    return {
        "state_weights": (weights.inputs, weights.hidden),
        "action_weights": (weights.units, weights.hidden),
        "hidden_bias": (weights.hidden,),
        "action_bias": (weights.units,),
        "state_bias": (weights.inputs,),
    }


@lru_cache(maxsize=8)
def places(int inputs, int units, int hidden):
    """Returns where in the padded buffer each parameter lies, in the order of `shapes_of`."""
    cdef Memory memory = Memory()
    cdef Weights weights = new_weights(memory, inputs, units, hidden)
    columns = np.arange(hidden)
    return np.concatenate([
        np.add.outer(np.arange(inputs) * weights.stride, columns).ravel(),
        np.add.outer(np.arange(units) * weights.stride, columns).ravel() + (weights.action_rows - weights.state_rows),
        columns + (weights.hidden_bias - weights.state_rows),
        np.arange(units) + (weights.action_bias - weights.state_rows),
        np.arange(inputs) + (weights.state_bias - weights.state_rows),
    ])


cdef object vector_of(const Weights* weights):
    return to_array(weights.state_rows, weights.size, "f")[places(weights.inputs, weights.units, weights.hidden)]


cdef int set_vector(Weights* weights, object values) except -1:
    order = places(weights.inputs, weights.units, weights.hidden)
    if np.shape(values) != order.shape:
        raise ValueError(f"expected {order.size} parameters, got the shape {np.shape(values)}")
    buffer = np.zeros(weights.size, np.float32)
    buffer[order] = values
    return from_array(buffer, weights.state_rows, weights.size, "f")


cdef int keep_weights(State state, str name, Weights* weights) except -1:
    kept = state.share(name, vector_of(weights))
    return set_vector(weights, kept) if state.restoring else 0
