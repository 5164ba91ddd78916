"""An RBM over actions whose few hidden spins are enumerated, so that log pi and its gradient are exact. Ours.

An action a takes one value j in each group g; a binary unit is a group of two. Given the biases b_j of the values
and c_k of the spins h_k = +-1, which depend on the state, and couplings W, which do not:

    pi(a, h) ~ exp(c.h + sum_g (b_{a_g} + W_{a_g}.h))

The hidden states lie along the SIMD lanes. Fewer than a block of them are repeated to fill it, which changes no
probability of an action. An illegal value is left out of its group. Given h the free groups are independent,
while those under a constraint are one more factor, which paths.pyx sums over.
"""

from libc.float cimport FLT_MAX
from libc.string cimport memset

import numpy as np

from ebrl.kernels.lanes cimport BLOCK, LANES, largest_lane, log_lanes, maximum, splat, total
from ebrl.kernels.matrices cimport Strided, add_product, log_float
from ebrl.kernels.random cimport below, uniform
from ebrl.kernels.signals cimport Signals
from ebrl.policies.eppo.paths cimport small_exp

cimport cython


@cython.final
cdef class Head:
    def __cinit__(self, Signals signals not None, Trellis trellis not None, int hidden):
        self.memory, self.groups = Memory(), signals.groups
        self.hidden, self.states = hidden, max(BLOCK, 1 << hidden)
        self.first = self.memory.ints(self.groups + 1)
        for g in range(self.groups):
            self.first[g + 1] = self.first[g] + signals.group[g].choices
        self.values = self.first[self.groups]
        self.all_legal = <unsigned char*>self.memory.zeros(self.values + self.states, 1)
        memset(self.all_legal, True, self.values + self.states)
        self.trellis, self.paths = trellis, Paths(trellis, self.states) if trellis.size else None
        self.free_groups = sum([not trellis.covers[g] for g in range(self.groups)])
        self.first_constrained = min([g for g in range(self.groups) if trellis.covers[g]], default=0)

        self.couplings, self.field = Matrix(self.values, hidden), Matrix(self.values, self.states)
        self.field.track_gradient()
        self.spins, self.spins_transposed = Matrix(hidden, self.states), Matrix(self.states, hidden)
        self.spins.load(2 * (np.arange(self.states) >> np.arange(hidden)[:, None] & 1) - 1)
        self.spins_transposed.load(self.spins.array().T)

        self.q = <lanes*>self.memory.floats(self.values * self.states)
        self.log_z = <lanes*>self.memory.floats(self.groups * self.states)
        self.p, self.log_p = <lanes*>self.memory.floats(self.states), <lanes*>self.memory.floats(self.states)
        self.posterior = <lanes*>self.memory.floats(self.states)
        self.credited_states = <lanes*>self.memory.floats(self.states)
        self.credited_values = <lanes*>self.memory.floats(self.values * self.states)

    cdef void refresh(self) noexcept nogil:
        """Must follow any change of the couplings."""
        cdef Strided couplings = Strided(self.couplings.value, self.couplings.stride, 1)
        memset(self.field.value, 0, self.values * self.states * sizeof(float))
        add_product(self.field.value, couplings, self.spins.value, self.values, self.hidden, self.states)

    cdef void condition(self, const float* biases, const unsigned char* legal) noexcept nogil:
        """Moves to the state with the biases [b, c] and this mask, or NULL. Both must last while it stays there."""
        cdef int v, g, j, k, n = self.states // LANES
        cdef const lanes* field = <lanes*>self.field.value
        cdef const lanes* spins = <lanes*>self.spins.value
        cdef const int* first = self.first
        cdef const unsigned char* is_constrained = self.trellis.covers
        cdef lanes* q = self.q
        cdef lanes log_weight, top, z, inverse
        if legal == NULL:
            legal = self.all_legal
        self.biases, self.legal = biases, legal
        if self.paths is not None:
            self.trellis.restrict(legal)
            self.paths.condition(biases, field)
            for v in range(n):
                self.log_z[self.first_constrained * n + v] = self.paths.log_onward[v]

        for v in range(n):
            # p(h) ~ exp(c.h) prod_g Z_g(h)
            log_weight = splat(0)
            for k in range(self.hidden):
                log_weight = log_weight + splat(biases[self.values + k]) * spins[k * n + v]
            for g in range(self.groups):
                if is_constrained[g]:
                    log_weight = log_weight + self.log_z[g * n + v]
                    continue
                # q_g(j | h) = exp(b_j + W_j.h) / Z_g(h)
                top, z = splat(-FLT_MAX), splat(0)
                for j in range(first[g], first[g + 1]):
                    if legal[j]:
                        top = maximum(top, splat(biases[j]) + field[j * n + v])
                for j in range(first[g], first[g + 1]):
                    q[j * n + v] = small_exp(splat(biases[j]) + field[j * n + v] - top) if legal[j] else splat(0)
                    z = z + q[j * n + v]
                inverse = splat(1) / z
                for j in range(first[g], first[g + 1]):
                    q[j * n + v] = q[j * n + v] * inverse
                self.log_z[g * n + v] = top + log_lanes(z)
                log_weight = log_weight + self.log_z[g * n + v]
            self.p[v] = self.log_p[v] = log_weight
        log_weight = splat(softmax(self.p, n))
        for v in range(n):
            self.log_p[v] = self.log_p[v] - log_weight

    cdef void draw(self, Random* rng, int* action) noexcept nogil:
        """h from p, and then each group's value from q."""
        cdef int g, j, state = pick(rng, <float*>self.p, 1, self.all_legal, self.states)
        cdef const float* q = <float*>self.q + state
        for g in range(self.groups):
            if not self.trellis.covers[g]:
                j = self.first[g]
                action[g] = pick(rng, q + j * self.states, self.states, self.legal + j, self.first[g + 1] - j)
        if self.paths is not None:
            self.paths.draw(rng, state, action)

    cdef void draw_uniformly(self, Random* rng, int* action) noexcept nogil:
        """Among the legal actions."""
        cdef int g, j, count, rank
        for g in range(self.groups):
            if self.trellis.covers[g]:
                continue
            count = action[g] = 0
            for j in range(self.first[g], self.first[g + 1]):
                count += self.legal[j] != 0
            rank = below(rng, count)
            for j in range(self.first[g], self.first[g + 1] - 1):
                rank -= self.legal[j] != 0
                action[g] += rank >= 0
        if self.paths is not None:
            self.trellis.draw(rng, action)

    cdef void make_idle(self, int* action) noexcept nogil:
        """Gives each free group its first value, where that is legal."""
        cdef int g
        for g in range(self.groups):
            if self.legal[self.first[g]] and not self.trellis.covers[g]:
                action[g] = 0

    cdef void best_given(self, int state, int* action) noexcept nogil:
        """The likeliest action in one hidden state."""
        cdef const float* q = <float*>self.q + state
        cdef int g, j, best
        for g in range(self.groups):
            best = self.first[g]
            for j in range(best + 1, self.first[g + 1]):
                if not self.legal[best] or q[j * self.states] > q[best * self.states]:
                    best = j
            action[g] = best - self.first[g]
        if self.paths is not None:
            self.paths.best_given(self.biases, self.field.value, state, action)

    cdef bint allows(self, const int* action) noexcept nogil:
        """Whether the mask allows the action. The constraints are not checked."""
        cdef int g
        for g in range(self.groups):
            if not self.legal[self.first[g] + action[g]]:
                return False
        return True

    cdef float log_probability(self, const int* action) noexcept nogil:
        """pi(a) = sum_h p(h) prod_g q_g(a_g | h), for a legal action. The normalised summand is p(h | a)."""
        cdef const lanes* field = <lanes*>self.field.value
        cdef int v, g, j, n = self.states // LANES
        cdef lanes log_joint
        for v in range(n):
            log_joint = self.log_p[v]
            for g in range(self.groups):
                j = self.first[g] + action[g]
                log_joint = log_joint + (splat(self.biases[j]) + field[j * n + v] - self.log_z[g * n + v])
            self.posterior[v] = log_joint
        return softmax(self.posterior, n)

    cdef void credit(self, const int* action, float weight) noexcept nogil:
        """Adds weight log pi(a) to the objective. It must follow `log_probability` of the same action."""
        cdef int v, g, j, n = self.states // LANES
        cdef lanes share
        self.credited += weight
        for v in range(n):
            share = splat(weight) * self.posterior[v]
            self.credited_states[v] = self.credited_states[v] + share
            for g in range(self.groups):
                j = self.first[g] + action[g]
                self.credited_values[j * n + v] = self.credited_values[j * n + v] + share

    cdef void backward(self, float* error) noexcept nogil:
        """Gives the derivative by [b, c] of what was credited at this state, and keeps the part that W needs."""
        cdef int v, j, k, n = self.states // LANES
        cdef const lanes* spins = <lanes*>self.spins.value
        cdef lanes* field_gradient = <lanes*>self.field.gradient
        cdef lanes* terms = self.posterior  # which has served
        cdef lanes credited = splat(self.credited)
        if self.paths is not None:
            self.find_marginals()

        # d log pi(a) / d b_j = sum_h ([j in a] p(h | a) - p(h) q(j | h))
        for j in range(self.values):
            for v in range(n):
                terms[v] = self.credited_values[j * n + v] - credited * self.p[v] * self.q[j * n + v]
                field_gradient[j * n + v] = field_gradient[j * n + v] + terms[v]
                self.credited_values[j * n + v] = splat(0)
            error[j] = total(terms, n)

        # d log pi(a) / d c_k = sum_h (p(h | a) - p(h)) h_k
        for k in range(self.hidden):
            for v in range(n):
                terms[v] = (self.credited_states[v] - credited * self.p[v]) * spins[k * n + v]
            error[self.values + k] = total(terms, n)
        self.credited = 0
        for v in range(n):
            self.credited_states[v] = splat(0)

    cdef void find_marginals(self) noexcept nogil:
        cdef int g, i, n = self.states // LANES
        for g in range(self.groups):
            if self.trellis.covers[g]:
                for i in range(self.first[g] * n, self.first[g + 1] * n):
                    self.q[i] = splat(0)
        self.paths.add_marginals(self.q)

    cdef void finish_gradient(self) noexcept nogil:
        """d log pi(a) / d W_jk is that by b_j with each term times h_k, so it is taken once for many states."""
        cdef Strided terms = Strided(self.field.gradient, self.states, 1)
        add_product(self.couplings.gradient, terms, self.spins_transposed.value, self.values, self.states, self.hidden)
        memset(self.field.gradient, 0, self.values * self.states * sizeof(float))


cdef inline float softmax(lanes* x, int vectors) noexcept nogil:
    """Replaces x by its softmax, and returns log sum exp x."""
    cdef lanes tops = x[0]
    cdef int v
    for v in range(1, vectors):
        tops = maximum(tops, x[v])
    cdef float top = largest_lane(tops)
    for v in range(vectors):
        x[v] = small_exp(x[v] - splat(top))
    cdef float z = total(x, vectors)
    for v in range(vectors):
        x[v] = x[v] * splat(1 / z)
    return top + log_float(z)


cdef inline int pick(Random* rng, const float* p, int step, const unsigned char* legal, int count) noexcept nogil:
    """Draws i with probability p[i * step]. It is legal however the sum rounds, and whatever p holds."""
    cdef double rest = uniform(rng)
    cdef int i, choice = 0
    for i in range(count):
        choice = i if (legal[i] != 0) & (not rest < 0) else choice
        rest -= p[i * step]
    return choice
