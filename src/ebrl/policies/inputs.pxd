from ebrl.kernels.memory cimport Memory
from ebrl.kernels.reals cimport REAL_LANES, broadcast, larger, reals, smaller, store_singles
from ebrl.kernels.signals cimport Observation, Signals
from ebrl.policies.sparse cimport Sparse


cdef class InputScaler:
    cdef Memory memory
    cdef Signals signals
    cdef bint adaptive
    cdef double seen, bound
    cdef double* shift
    cdef double* scale
    cdef double* squares

    cdef void adapt(self, const Observation* observation) noexcept nogil


cdef inline void scale_inputs(InputScaler scaler, const Observation* observation, Sparse* state) noexcept nogil:
    """It is inline, so that it has the vectors of its caller's SIMD level."""
    cdef int k, i, vectors = observation.count // REAL_LANES if state.dense else 0
    cdef reals values, bound = broadcast(scaler.bound)
    cdef double value
    state.count = observation.count
    for k in range(vectors):
        values = ((<reals*>observation.value)[k] - (<reals*>scaler.shift)[k]) * (<reals*>scaler.scale)[k]
        store_singles(state.value + k * REAL_LANES, smaller(bound, larger(-bound, values)))
    for k in range(vectors * REAL_LANES, observation.count):
        i = state.index[k] = observation.index[k]
        value = (observation.value[k] - scaler.shift[i]) * scaler.scale[i]
        state.value[k] = <float>min(max(value, -scaler.bound), scaler.bound)
