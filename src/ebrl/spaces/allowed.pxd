from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Signals


cdef class AllowedActions:
    cdef Memory memory
    cdef Signals signals
    cdef int count
    cdef unsigned char* under_constraints  # NULL without any

    cdef unsigned char* new_flags(self) except NULL
    cdef const unsigned char* under(self, const unsigned char* legal, unsigned char* flags) noexcept nogil


cdef inline int nearest_allowed(const unsigned char* allowed, int count, int joint) noexcept nogil:
    """Returns the first allowed action from `joint` downwards, in a circle. NULL allows every action.

    Only rounding, or weights that have diverged, can make a sampler draw an action that is not allowed.
    """
    cdef int _tried
    if allowed == NULL:
        return joint
    joint = min(joint, count - 1)
    for _tried in range(count):
        if allowed[joint]:
            break
        joint = (joint + count - 1) % count
    return joint
