"""A matrix of parameters in single precision, and the gradient that accumulates for it."""

from libc.math cimport isfinite, sqrt

import numpy as np

from ebrl.kernels.memory cimport from_array, padded, to_array
from ebrl.kernels.random cimport uniform
from ebrl.kernels.state cimport State

cimport cython


@cython.final
cdef class Matrix:
    def __cinit__(self, int rows, int columns):
        self.memory, self.rows, self.columns, self.stride = Memory(), rows, columns, padded(columns)
        self.value = self.memory.floats(rows * self.stride)

    cdef int track_gradient(self) except -1:
        """Apart from the constructor, since a policy that only acts needs no room for one."""
        self.gradient = self.memory.floats(self.rows * self.stride)
        return 0

    cdef void randomise(self, Random* rng, double variance) noexcept nogil:
        """Uniform about 0: a normal variate would need libm, whose bits vary with the CPU."""
        cdef int i, j
        for i in range(self.rows):
            for j in range(self.columns):
                self.value[i * self.stride + j] = <float>((2 * uniform(rng) - 1) * sqrt(3 * variance))

    cdef object unpadded(self, const float* entries):
        array = to_array(entries, self.rows * self.stride, "f").reshape(self.rows, self.stride)
        return array[:, :self.columns].astype(float)

    def is_finite(self):
        cdef int i
        for i in range(self.rows * self.stride):
            if not isfinite(self.value[i]):
                return False
        return True

    def array(self):
        return self.unpadded(self.value)

    def load(self, array, name="the array"):
        if np.shape(array) != (self.rows, self.columns):
            raise ValueError(f"{name} has the shape {np.shape(array)}, not {(self.rows, self.columns)}")
        from_array(np.pad(array, [(0, 0), (0, self.stride - self.columns)]), self.value, self.rows * self.stride, "f")

    def keep(self, State state not None, str name):
        state.keep(name, self.value, self.rows * self.stride, "f")
