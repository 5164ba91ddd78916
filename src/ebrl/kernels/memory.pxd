cdef class Memory:
    cdef list blocks

    cdef void* zeros(self, Py_ssize_t count, Py_ssize_t size) except NULL
    cdef int* ints(self, Py_ssize_t count) except NULL
    cdef float* floats(self, Py_ssize_t count) except NULL
    cdef double* doubles(self, Py_ssize_t count) except NULL


cdef object to_array(const void* source, Py_ssize_t count, str dtype)
cdef int from_array(object values, void* target, Py_ssize_t count, str dtype) except -1


cdef inline int padded(int count) noexcept nogil:
    """Rounded up to whole blocks of 16."""
    return (count + 15) // 16 * 16
