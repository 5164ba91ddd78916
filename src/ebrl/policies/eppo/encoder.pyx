"""Splits an observation into numbers, which a perceptron multiplies, and categories, which it looks up."""

from libc.float cimport DBL_MAX
from libc.math cimport fabs, sqrt
from libc.string cimport memcpy, memset

from gymnasium import spaces

from ebrl.spaces.interface import Interface, choice_counts, leaves

from ebrl.kernels.signals cimport Signals
from ebrl.policies.inputs cimport scale_inputs
from ebrl.policies.sparse cimport new_sparse

cimport cython


@cython.final
cdef class UnitFreeScaler(InputScaler):
    """Standardises alike in any unit: the variance has no floor, and is never formed, lest it overflow or underflow."""

    cdef void adapt(self, const Observation* observation) noexcept nogil:
        """Welford's update, divided by the old variance. An entry that has never varied has the scale 0."""
        cdef int i
        cdef double deviation, standardised
        self.seen += 1
        for i in range(observation.count):
            deviation = observation.value[i] - self.shift[i]
            self.shift[i] += deviation / self.seen
            if self.seen == 1:
                self.scale[i] = 0
            elif self.scale[i]:
                standardised = deviation * self.scale[i]
                self.scale[i] /= sqrt((1 - 1 / self.seen) * (1 + standardised * standardised / self.seen))
            elif deviation:
                self.scale[i] = self.seen / (fabs(deviation) * sqrt(self.seen - 1))
            self.scale[i] = min(self.scale[i], DBL_MAX)


@cython.final
cdef class Encoder:
    def __cinit__(self, interface):
        cdef int entry = 0
        self.memory = Memory()
        self.place, self.variable = self.memory.ints(interface.inputs), self.memory.ints(interface.inputs)
        for part in leaves(interface.observation_space):
            if isinstance(part, spaces.Discrete | spaces.MultiDiscrete):
                for choices in choice_counts(part):
                    for _ in range(choices):
                        self.place[entry], self.variable[entry] = self.categories, self.variables
                        self.categories += 1
                        entry += 1
                    self.variables += 1
            else:
                for _ in range(spaces.flatdim(part)):
                    self.place[entry], self.variable[entry] = self.numbers, -1
                    self.numbers += 1
                    entry += 1

        # The scaler sees the numbers as a real observation of their own, so that it standardises the bits too.
        signals = Signals(Interface(spaces.Box(0, 1, (self.numbers,)), interface.action_space))
        # A floor under the variance needs a known unit: that of bits, or of a task that prescribes its inputs' scale.
        has_unknown_unit = interface.is_real.any() and interface.input_scale is None
        self.scaler = (UnitFreeScaler if has_unknown_unit else InputScaler)(signals, None, True)
        signals.allocate(&self.raw)
        self.raw.count = self.numbers
        for entry in range(self.numbers):
            self.raw.index[entry] = entry
        self.scaled = new_sparse(self.memory, self.numbers)

    cdef Inputs allocate(self, Py_ssize_t rows) except *:
        return Inputs(self.memory.floats(rows * self.numbers), self.memory.ints(rows * self.variables))

    cdef Inputs row(self, Inputs inputs, Py_ssize_t row) noexcept nogil:
        return Inputs(inputs.numbers + row * self.numbers, inputs.categories + row * self.variables)

    cdef void copy(self, Inputs source, Inputs target) noexcept nogil:
        memcpy(target.numbers, source.numbers, self.numbers * sizeof(float))
        memcpy(target.categories, source.categories, self.variables * sizeof(int))

    cdef void encode(self, const Observation* observation, Inputs target, bint adapt) noexcept nogil:
        """With `adapt`, the observation first enters the running means and variances."""
        cdef int k, entry
        memset(self.raw.value, 0, self.numbers * sizeof(double))
        for k in range(observation.count):
            entry = observation.index[k]
            if self.variable[entry] < 0:
                self.raw.value[self.place[entry]] = observation.value[k]
            elif observation.value[k] != 0:
                target.categories[self.variable[entry]] = self.place[entry]
        if adapt:
            self.scaler.adapt(&self.raw)
        scale_inputs(self.scaler, &self.raw, &self.scaled)
        memcpy(target.numbers, self.scaled.value, self.numbers * sizeof(float))
