"""The constrained groups of a neural RBM, as a distribution over the paths of a trellis in each hidden state. Ours.

An edge that gives the value j has the score theta_j(h) = b_j + W_j.h, and one that gives no value has the score 0.
A path's probability is exp(the sum of its scores) / Z(h). The hidden states lie along the SIMD lanes, as in the head.
"""

from libc.float cimport FLT_MAX
from libc.string cimport memset

from ebrl.config import limits

from ebrl.kernels.lanes cimport LANES, log_lanes
from ebrl.kernels.random cimport uniform
from ebrl.spaces.trellis cimport Edge, follow

cimport cython

cdef float LEAST_REACH = 1e-20  # invisible beside 1, and its product with a chance is not subnormal


@cython.final
cdef class Paths:
    """Every method works under the mask that is in force on the trellis."""

    def __cinit__(self, Trellis trellis not None, Py_ssize_t states):
        cdef int nodes = trellis.end + 1
        what = f"terms for {trellis.name}, which halve with each hidden spin fewer down to 4,"
        limits.require_at_most(limits.WEIGHTS, trellis.size * states, what)
        self.memory, self.trellis, self.states = Memory(), trellis, states
        self.log_onward = <lanes*>self.memory.floats(nodes * states)
        self.chance = <lanes*>self.memory.floats(trellis.size * states)
        self.reach = <lanes*>self.memory.floats(nodes * states)
        self.best_score, self.best_edge = self.memory.floats(nodes), self.memory.ints(nodes)

    cdef void condition(self, const float* biases, const lanes* field) noexcept nogil:
        """T(node) = sum over its open edges of exp(theta) T(target), from T(end) = 1. A term's share is its chance."""
        cdef const Edge* edges = self.trellis.edges
        cdef const int* first = self.trellis.first
        cdef const unsigned char* is_open = self.trellis.is_open
        cdef lanes* chance = self.chance
        cdef lanes* log_onward = self.log_onward
        cdef int v, node, e, j, n = self.states // LANES
        cdef lanes term, top, z, inverse
        for v in range(n):
            for node in range(self.trellis.end - 1, -1, -1):
                if not self.trellis.onward[node] > 0:
                    continue
                top, z = splat(-FLT_MAX), splat(0)
                for e in range(first[node], first[node + 1]):
                    if is_open[e]:
                        term, j = log_onward[edges[e].target * n + v], edges[e].value
                        if j >= 0:
                            term = term + (splat(biases[j]) + field[j * n + v])
                        chance[e * n + v] = term
                        top = maximum(top, term)
                for e in range(first[node], first[node + 1]):
                    chance[e * n + v] = small_exp(chance[e * n + v] - top) if is_open[e] else splat(0)
                    z = z + chance[e * n + v]
                inverse = splat(1) / z
                for e in range(first[node], first[node + 1]):
                    chance[e * n + v] = chance[e * n + v] * inverse
                log_onward[node * n + v] = top + log_lanes(z)

    cdef void add_marginals(self, lanes* marginals) noexcept nogil:
        """Adds P(j in a | h) to row j, by passing each node's probability on along its edges."""
        cdef const Edge* edges = self.trellis.edges
        cdef const unsigned char* is_open = self.trellis.is_open
        cdef lanes* reach = self.reach
        cdef int v, e, j, n = self.states // LANES
        cdef lanes flow
        memset(reach, 0, (self.trellis.end + 1) * self.states * sizeof(float))
        for v in range(n):
            reach[v] = splat(1)
            for e in range(self.trellis.size):
                if is_open[e]:
                    flow = maximum(reach[edges[e].source * n + v], splat(LEAST_REACH)) * self.chance[e * n + v]
                    reach[edges[e].target * n + v] = reach[edges[e].target * n + v] + flow
                    j = edges[e].value
                    if j >= 0:
                        marginals[j * n + v] = marginals[j * n + v] + flow

    cdef void draw(self, Random* rng, int state, int* action) noexcept nogil:
        """Sets the constrained groups of the action. They are legal however sums round, and whatever the weights."""
        cdef const float* chance = <float*>self.chance + state
        cdef int node = 0, e, chosen
        cdef double rest
        while node != self.trellis.end:
            rest, chosen = uniform(rng), self.trellis.first[node]
            for e in range(self.trellis.first[node], self.trellis.first[node + 1]):
                if self.trellis.is_open[e] and not rest < 0:
                    chosen = e
                    rest -= chance[e * self.states]
            node = follow(&self.trellis.edges[chosen], action)

    cdef void best_given(self, const float* biases, const float* field, int state, int* action) noexcept nogil:
        """Sets the constrained groups to their likeliest values in one hidden state: `condition` with max for sum."""
        cdef const Edge* edges = self.trellis.edges
        cdef int node, e, j, best
        cdef float score
        for node in range(self.trellis.end - 1, -1, -1):
            best = -1
            for e in range(self.trellis.first[node], self.trellis.first[node + 1]):
                score, j = self.best_score[edges[e].target], edges[e].value
                if j >= 0:
                    score += biases[j] + field[j * self.states + state]
                if self.trellis.is_open[e] and (best < 0 or score > self.best_score[node]):
                    best, self.best_score[node] = e, score
            self.best_edge[node] = max(best, self.trellis.first[node])
        node = 0
        while node != self.trellis.end:
            node = follow(&edges[self.best_edge[node]], action)
