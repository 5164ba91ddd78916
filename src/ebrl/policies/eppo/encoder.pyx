"""Splits an observation into numbers, which a perceptron multiplies, and categories, which it looks up."""

from libc.string cimport memcpy, memset

from gymnasium import spaces

from ebrl.spaces.interface import Interface, choice_counts, leaves

from ebrl.kernels.signals cimport Signals
from ebrl.policies.weights cimport new_sparse

cimport cython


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
        self.scaler = InputScaler(signals, None, True)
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
        self.scaler.encode(&self.raw, &self.scaled)
        memcpy(target.numbers, self.scaled.value, self.numbers * sizeof(float))
