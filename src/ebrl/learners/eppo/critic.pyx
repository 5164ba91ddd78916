"""State values up to a constant, V(s) = scale * v(s), where the perceptron v is kept at mean 0 and variance 1."""

from libc.math cimport sqrt

from ebrl.kernels.state cimport State
from ebrl.learners.eppo.rollout cimport GOES_ON, MINIBATCH, TERMINATED, Moments, moments

cimport cython


@cython.final
cdef class Critic:
    def __cinit__(self, Perceptron network not None):
        self.network, self.scale = network, 1

    cdef double value(self, Inputs state) noexcept nogil:
        self.network.forward(state, 1)
        return self.scale * self.network.output[0]

    cdef void evaluate(self, Rollout rollout) noexcept nogil:
        """Sets `value` and `next_value`. A truncated step has the latter already, as its next state is not kept."""
        cdef int t, i, rows, first = 0
        while first <= rollout.count:
            rows = min(<int>MINIBATCH, rollout.count + 1 - first)
            self.network.forward(rollout.state(first), rows)
            for i in range(rows):
                rollout.value[first + i] = self.scale * self.network.output[i * self.network.stride]
            first += rows
        for t in range(rollout.count):
            if rollout.ending[t] == GOES_ON:
                rollout.next_value[t] = rollout.value[t + 1]
            elif rollout.ending[t] == TERMINATED:
                rollout.next_value[t] = 0

    cdef void set_targets(self, Rollout rollout) noexcept nogil:
        """The standardised returns A + V. The output layer moves with their scale, so that V does not."""
        cdef double old_scale = self.scale
        cdef int t
        for t in range(rollout.count):
            rollout.target[t] = rollout.advantage[t] + rollout.value[t]
        cdef Moments returns = moments(rollout.target, rollout.count)
        if returns.variance != 0:
            self.rounds += 1
            self.variance += max(0.1, 1.0 / self.rounds) * (returns.variance - self.variance)
            self.scale = sqrt(self.variance)
            self.explained_variance = 1 - moments(rollout.advantage, rollout.count).variance / returns.variance
        if self.rounds > 1:  # until then v is 0, and the factor is as extreme as the rewards' unit
            self.network.rescale(old_scale / self.scale, -returns.mean / self.scale)
        for t in range(rollout.count):
            rollout.target[t] = (rollout.target[t] - returns.mean) / self.scale

    cdef void add_gradient(self, Rollout rollout, const int* steps, Inputs states, int count) noexcept nogil:
        """Of the mean of -(target - v(s))^2 / 2."""
        cdef int i, stride = self.network.stride
        cdef const float* v = self.network.output
        self.network.forward(states, count)
        for i in range(count):
            self.network.error[i * stride] = <float>((rollout.target[steps[i]] - v[i * stride]) / count)
        self.network.backward(states, count)

    def keep(self, State state not None):
        for name, matrix in self.network.matrices().items():
            matrix.keep(state, name)
        state.keep("scale", &self.scale, 1, "d")
        state.keep("variance", &self.variance, 1, "d")
        state.keep("explained_variance", &self.explained_variance, 1, "d")
        state.keep("rounds", &self.rounds, 1, "q")
