"""How much of the policy gradient that some advantages give is signal, and not noise. Ours.

The round is cut into blocks of steps. If the advantages do not depend on the actions, then the blocks' gradients g_i
are uncorrelated with mean 0, and |sum g_i|^2 is sum |g_i|^2 on average. The rest of it is signal. Its share is the
factor by which James and Stein (1961) shrink a noisy mean.
"""

from libc.math cimport sqrt
from libc.string cimport memset

from ebrl.learners.eppo.rollout cimport MINIBATCH, Moments, moments
from ebrl.policies.eppo.matrix cimport Matrix

cimport cython

cdef int FEWEST_BLOCKS = 16  # the share cannot pass 1 - 1 / blocks


@cython.final
cdef class SignalShare:
    def __cinit__(self, NeuralRBM model not None, Rollout rollout not None):
        cdef Matrix matrix
        self.memory, self.model, self.rollout = Memory(), model, rollout
        self.matrices = list(model.matrices().values())
        for matrix in self.matrices:
            self.size += matrix.rows * matrix.stride
        self.total = self.memory.doubles(self.size)

    cdef double measure(self, const double* x) except -1:
        """Returns max(0, 1 - sum |g_i|^2 / |sum g_i|^2), given an advantage x for each step of the round."""
        cdef long long steps = self.rollout.count, k
        cdef long long blocks = max(min(FEWEST_BLOCKS, steps), (steps + MINIBATCH - 1) // MINIBATCH)
        cdef Moments found = moments(x, steps)
        cdef double noise = 0, power = 0
        if not found.variance > 0:
            return 0
        memset(self.total, 0, self.size * sizeof(double))
        for k in range(blocks):
            self.add_gradient(x, found.mean, sqrt(found.variance), k * steps // blocks, (k + 1) * steps // blocks)
            noise += self.take_gradient()
        for k in range(self.size):
            power += self.total[k] * self.total[k]
        return 1 - noise / power if power > noise else 0

    cdef void add_gradient(self, const double* x, double mean, double deviation, int first, int last) noexcept nogil:
        """Of the sum over these steps of x log pi(a | s). x is standardised, so that it fits single precision."""
        cdef int t, row
        cdef const int* action
        self.model.network.forward(self.rollout.state(first), last - first)
        for t in range(first, last):
            row, action = (t - first) * self.model.network.stride, self.rollout.actions + t * self.rollout.groups
            self.model.head.condition(self.model.network.output + row, self.rollout.legal + t * self.rollout.values)
            self.model.head.log_probability(action)
            self.model.head.credit(action, <float>((x[t] - mean) / deviation))
            self.model.head.backward(self.model.network.error + row)
        self.model.head.finish_gradient()
        self.model.network.backward(self.rollout.state(first), last - first)

    cdef double take_gradient(self) except -1:
        """Moves the policy's gradient into the total, and returns its squared norm."""
        cdef Matrix matrix
        cdef double* total = self.total
        cdef double norm = 0, g
        cdef int i
        for matrix in self.matrices:
            for i in range(matrix.rows * matrix.stride):
                g, matrix.gradient[i] = matrix.gradient[i], 0
                total[i] += g
                norm += g * g
            total += matrix.rows * matrix.stride
        return norm
