"""The fixed alternatives to ENATDAC's energy-based state features f(s) (Heess et al., section 4)."""

from libc.string cimport memcpy

from ebrl.kernels.streams import stream_key

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.random cimport scramble


cdef class StateFeatures:
    """The policy's own inputs."""

    def __init__(self, interface, settings, seed):
        self.memory, self.scale = Memory(), settings.feature_scale
        self.size = self.capacity = interface.inputs

    cdef void encode(self, const Observation* observation, const Sparse* state, Sparse* f) noexcept nogil:
        cdef int i
        f.count = state.count
        for i in range(state.count):
            f.index[i], f.value[i] = state.index[i], self.scale * state.value[i]


cdef class OneHotFeatures(StateFeatures):
    """One feature per state."""

    cdef int* place_values

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings, seed)
        place_values, self.size = interface.place_values()
        self.place_values = self.memory.ints(interface.inputs)
        from_array(place_values, self.place_values, interface.inputs, "i")

    cdef void encode(self, const Observation* observation, const Sparse* state, Sparse* f) noexcept nogil:
        cdef long long number = 0
        cdef int i
        for i in range(observation.count):
            number += self.place_values[observation.index[i]]
        f.count, f.index[0], f.value[0] = 1, <int>min(number, self.size - 1), self.scale


cdef class RandomFeatures(StateFeatures):
    """Random binary features, with a single one in each of `feature_ones` equal stretches.

    Where a stretch has its one is a hash of the inputs that it sees, a random share `feature_view` of all. With a view
    of 1, every state has an independent random vector; with less, similar states share features.
    """

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings, seed)
        self.size, self.capacity = settings.feature_count, settings.feature_ones
        self.key, self.view = stream_key(seed, "features"), int(settings.feature_view * 2**32)

    cdef void encode(self, const Observation* observation, const Sparse* state, Sparse* f) noexcept nogil:
        cdef uint64_t bits, link, key, size = self.size, first, last = 0
        cdef int i, k
        f.count = self.capacity
        for i in range(self.capacity):
            key = self.key + i
            for k in range(observation.count):
                memcpy(&bits, &observation.value[k], sizeof(double))
                link = scramble(self.key + (<uint64_t>i << 32) + observation.index[k])
                key += <uint64_t>(link >> 32 < self.view) * scramble(link ^ bits)
            first, last = last, (i + 1) * size // self.capacity
            f.index[i], f.value[i] = <int>(first + ((scramble(key) >> 32) * (last - first) >> 32)), self.scale


FIXED_FEATURES = {"raw": StateFeatures, "one_hot": OneHotFeatures, "random": RandomFeatures}
