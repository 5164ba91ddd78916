"""The actions that meet some constraints, as the paths from the first to the last node of a graph without cycles."""

import math

import numpy as np

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.random cimport seed_random, uniform

cimport cython

cdef double ONE_PATH = 0.25  # so that all 2^1024 paths of the largest action fit in a double


@cython.final
cdef class Trellis:
    """`edges` has a row for each Edge, ordered by source. Every edge leads to a node with a higher number."""

    def __cinit__(self, edges, int groups, int values, str name):
        self.memory, self.name, self.groups, self.values = Memory(), name, groups, values
        self.size, self.end = len(edges), edges[:, 1].max(initial=0)
        self.edges, self.first = <Edge*>self.memory.zeros(self.size, sizeof(Edge)), self.memory.ints(self.end + 1)
        self.covers = <unsigned char*>self.memory.zeros(groups, 1)
        from_array(edges, self.edges, 5 * self.size, "i")
        from_array(np.searchsorted(edges[:, 0], np.arange(self.end + 1)), self.first, self.end + 1, "i")
        from_array(np.isin(np.arange(groups), edges[:, 3]), self.covers, groups, "B")

        self.weight = self.memory.doubles(values + 1)
        self.weight[0] = 1
        self.weight += 1  # so that the value -1, which is no value, has the weight 1
        self.onward, self.is_open = self.memory.doubles(self.end + 1), <unsigned char*>self.memory.zeros(self.size, 1)
        self.count_paths()

    cdef bint restrict(self, const unsigned char* legal) noexcept nogil:
        """Puts this mask, or NULL, in force. Returns whether it leaves a path."""
        cdef bint changed = False, flag
        cdef int j
        for j in range(self.values):
            flag = legal == NULL or legal[j] != 0
            changed |= self.weight[j] != flag
            self.weight[j] = flag
        if changed:
            self.count_paths()
        return self.onward[0] > 0

    cdef void count_paths(self) noexcept nogil:
        cdef int node, e
        cdef double through
        self.onward[self.end] = ONE_PATH
        for node in range(self.end - 1, -1, -1):
            self.onward[node] = 0
            for e in range(self.first[node], self.first[node + 1]):
                through = self.weight[self.edges[e].value] * self.onward[self.edges[e].target]
                self.is_open[e] = through > 0
                self.onward[node] += through

    cdef void draw(self, Random* rng, int* action) noexcept nogil:
        """Sets the constrained groups of the action. All legal paths are equally likely."""
        cdef int node = 0, e, chosen
        cdef double rest
        while node != self.end:
            rest, chosen = uniform(rng) * self.onward[node], self.first[node]
            for e in range(self.first[node], self.first[node + 1]):
                if self.is_open[e] and rest >= 0:
                    chosen = e
                    rest -= self.weight[self.edges[e].value] * self.onward[self.edges[e].target]
            node = follow(&self.edges[chosen], action)

    def require_path(self, const unsigned char[::1] legal not None):
        """Raises ValueError unless a flat mask of booleans leaves a legal action."""
        if legal.shape[0] != self.values:
            raise ValueError(f"expected {self.values} flags, got {legal.shape[0]}")
        if not self.restrict(&legal[0]):
            raise ValueError(f"the action mask leaves no legal action in {self.name}")

    def log_paths(self, const unsigned char[::1] legal not None):
        """Returns the logarithm of the number of paths that a flat mask of booleans leaves."""
        self.require_path(legal)
        return math.log(self.onward[0]) - math.log(ONE_PATH)

    def sample(self, weights, key):
        """Returns a choice for each group, or 0 for a free one. A path counts as the product of its values' weights."""
        cdef Random rng
        cdef int[::1] action = np.zeros(self.groups, np.int32)
        from_array(weights, self.weight, self.values, "d")
        self.count_paths()
        if not self.onward[0] > 0:
            raise ValueError(f"the action mask leaves no legal action in {self.name}")
        seed_random(&rng, key)
        self.draw(&rng, &action[0])
        return action.base
