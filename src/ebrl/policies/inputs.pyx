"""Turns observations into a policy's inputs: scaled as the task prescribes, or standardised while learning."""

from libc.math cimport sqrt

import numpy as np

from ebrl.kernels.memory cimport from_array, to_array
from ebrl.kernels.state cimport State

cdef double VARIANCE_FLOOR = 1e-8
TRUSTED_OBSERVATIONS = 1000


cdef class InputScaler:
    def __cinit__(self, Signals signals not None, scale, bint adaptive):
        cdef int n = signals.inputs
        self.memory, self.signals, self.adaptive = Memory(), signals, adaptive
        self.bound = 5 if adaptive else 1e30  # standard deviations, or what single precision can hold
        self.shift, self.scale, self.squares = self.memory.doubles(n), self.memory.doubles(n), self.memory.doubles(n)
        from_array(np.ones(n) if scale is None else scale, self.scale, n, "d")

    cdef void adapt(self, const Observation* observation) noexcept nogil:
        """Welford's running mean and variance, for the real-valued entries."""
        cdef int k, i
        cdef double deviation
        if not self.adaptive:
            return
        self.seen += 1
        for k in range(observation.count):
            i = observation.index[k]
            if self.signals.is_real[i]:
                deviation = observation.value[k] - self.shift[i]
                self.shift[i] += deviation / self.seen
                self.squares[i] += deviation * (observation.value[k] - self.shift[i])
                self.scale[i] = 1 / sqrt(self.squares[i] / self.seen + VARIANCE_FLOOR)

    def trust(self):
        """Lets loaded statistics count as many observations, so that the next one does not replace them."""
        cdef int i
        self.seen = TRUSTED_OBSERVATIONS
        for i in range(self.signals.inputs):
            if self.scale[i]:
                self.squares[i] = self.seen * max(1 / (self.scale[i] * self.scale[i]) - VARIANCE_FLOOR, 0.0)

    def keep(self, State state not None):
        state.keep("seen", &self.seen, 1, "d")
        state.keep("shift", self.shift, self.signals.inputs, "d")
        state.keep("scale", self.scale, self.signals.inputs, "d")
        state.keep("squares", self.squares, self.signals.inputs, "d")

    def arrays(self):
        n = self.signals.inputs
        return {"input_shift": to_array(self.shift, n, "d"), "input_scale": to_array(self.scale, n, "d")}

    def load(self, arrays):
        from_array(arrays["input_shift"], self.shift, self.signals.inputs, "d")
        from_array(arrays["input_scale"], self.scale, self.signals.inputs, "d")
