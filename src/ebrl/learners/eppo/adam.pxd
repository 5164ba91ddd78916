cdef class Adam:
    cdef list parts
    cdef double first_decayed, second_decayed  # beta_1^t and beta_2^t

    cdef int ascend(self, double rate) except -1
