"""Adam (Kingma and Ba 2015, algorithm 1), with its epsilon under the root."""

from libc.math cimport sqrt

from ebrl.kernels.lanes cimport LANES, lanes, splat
from ebrl.kernels.matrices cimport flush_tiny, sqrt_lanes
from ebrl.kernels.state cimport State
from ebrl.policies.eppo.matrix cimport Matrix

cimport cython

cdef double BETA_1 = 0.9, BETA_2 = 0.999, EPSILON = 1e-10


@cython.final
cdef class Adam:
    def __cinit__(self, factors):
        """`factors` maps each Matrix, whose gradient is being tracked, to what multiplies the rate for it."""
        self.first_decayed = self.second_decayed = 1
        self.parts = [
            (matrix, factor, Matrix(matrix.rows, matrix.columns), Matrix(matrix.rows, matrix.columns))
            for matrix, factor in factors.items()
        ]

    cdef int ascend(self, double rate) except -1:
        """One step up the gradients, which it then clears."""
        cdef Matrix matrix, first, second
        cdef double factor
        self.first_decayed *= BETA_1
        self.second_decayed *= BETA_2
        rate *= sqrt(1 - self.second_decayed) / (1 - self.first_decayed)
        for matrix, factor, first, second in self.parts:
            step(matrix, <lanes*>first.value, <lanes*>second.value, <float>(rate * factor))
        return 0

    def keep(self, State state not None):
        state.keep("first_decayed", &self.first_decayed, 1, "d")
        state.keep("second_decayed", &self.second_decayed, 1, "d")
        for number, (_, _, first, second) in enumerate(self.parts):
            first.keep(state, f"first{number}")
            second.keep(state, f"second{number}")


cdef void step(Matrix matrix, lanes* m, lanes* v, float rate) noexcept nogil:
    cdef lanes* theta = <lanes*>matrix.value
    cdef lanes* g = <lanes*>matrix.gradient
    cdef lanes first_share = splat(1 - BETA_1), second_share = splat(1 - BETA_2), epsilon = splat(EPSILON)
    cdef int i
    for i in range(matrix.rows * matrix.stride // LANES):
        m[i] = flush_tiny(m[i] + first_share * (g[i] - m[i]))
        v[i] = v[i] + second_share * (g[i] * g[i] + epsilon - v[i])
        theta[i] = theta[i] + splat(rate) * m[i] / sqrt_lanes(v[i])
        g[i] = splat(0)
