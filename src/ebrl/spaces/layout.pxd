from ebrl.kernels.signals cimport Observation


cdef class Part:
    cdef object space
    cdef int first  # its first entry in a flat observation, or its first group in an action

    cdef int read(self, object value, Observation* observation) except -1
    cdef object member(self, const int* choices)


cdef class Layout:
    cdef Part root

    cdef int read(self, object value, Observation* observation) except -1
    cdef object member(self, const int* choices)
