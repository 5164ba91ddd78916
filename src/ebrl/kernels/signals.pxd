# Observations and actions as compiled code sees them.
from ebrl.kernels.memory cimport Memory


cdef struct Observation:
    # The flattened observation. Real-valued entries are always listed, others only where they are not 0.
    int count
    int* index
    double* value
    # NULL, or a flag for each choice of each group in turn. Every group then has a legal choice.
    const unsigned char* legal
    unsigned char* mask_buffer


cdef struct Group:
    # One part of an action: a binary unit (one unit, two choices) or a one-of-N group (N units and choices).
    int first_unit, choices
    bint binary


cdef class Signals:
    cdef Memory memory
    cdef readonly int inputs, units, groups, choices
    cdef readonly object joint_actions
    cdef Group* group
    cdef int* is_real
    cdef double* flat
    cdef object trellis  # None, unless the actions are under a constraint

    cdef int allocate(self, Observation* observation) except -1
    cdef int read_observation(self, object flat, Observation* observation) except -1
    cdef int read_mask(self, object mask, Observation* observation) except -1
    cdef object flat_observation(self, const Observation* observation)
    cdef object flat_mask(self, const Observation* observation)
    cdef int read_action(self, object flat, int* action) except -1
    cdef object flat_action(self, const int* action)


cdef inline void split_joint(const Group* group, int groups, int joint, int* action) noexcept nogil:
    """Joint actions are numbered with the last group changing fastest."""
    cdef int g
    for g in range(groups - 1, 0, -1):
        action[g] = joint % group[g].choices
        joint = joint // group[g].choices
    action[0] = joint


cdef inline int join_action(const Group* group, int groups, const int* action) noexcept nogil:
    cdef int g, joint = 0
    for g in range(groups):
        joint = joint * group[g].choices + action[g]
    return joint
