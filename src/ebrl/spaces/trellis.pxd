from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random


cdef struct Edge:
    int source, target
    # It gives `group` the value `choice`, which is number `value` in a flat mask. All three are -1 if it gives none.
    int value, group, choice


cdef class Trellis:
    cdef Memory memory
    cdef str name
    cdef int groups, values, end, size  # `end` is the last node, and `size` the number of edges
    cdef Edge* edges
    cdef int* first  # each node's first edge
    cdef unsigned char* covers  # whether each group is under a constraint

    # Under the present mask
    cdef double* weight  # of each value: 1 if it is legal, and else 0
    cdef double* onward  # of each node: in proportion to the number of legal paths from it to the end
    cdef unsigned char* is_open  # whether each edge is legal and leads on to the end

    cdef bint restrict(self, const unsigned char* legal) noexcept nogil
    cdef void count_paths(self) noexcept nogil
    cdef void draw(self, Random* rng, int* action) noexcept nogil


cdef inline int follow(const Edge* edge, int* action) noexcept nogil:
    """Writes the edge's choice into the action, and returns the node that the edge leads to."""
    if edge.group >= 0:
        action[edge.group] = edge.choice
    return edge.target
