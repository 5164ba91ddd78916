from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Signals


cdef class AllowedActions:
    cdef Memory memory
    cdef Signals signals
    cdef int count
    cdef unsigned char* under_constraints  # NULL without any

    cdef unsigned char* new_flags(self) except NULL
    cdef const unsigned char* under(self, const unsigned char* legal, unsigned char* flags) noexcept nogil
