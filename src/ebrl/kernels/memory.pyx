"""Buffers for compiled code, and the only way in which arrays cross to and from Python: as checked copies."""

from libc.stdlib cimport free
from libc.string cimport memcpy, memset
from posix.stdlib cimport posix_memalign

import numpy as np

cimport cython


@cython.no_gc_clear
cdef class Memory:
    """Hands out zeroed, cache-aligned buffers that live as long as it does."""

    def __cinit__(self):
        self.blocks = []

    def __dealloc__(self):
        for address in self.blocks:
            free(<void*><size_t>address)

    cdef void* zeros(self, Py_ssize_t count, Py_ssize_t size) except NULL:
        cdef void* block
        if count < 0 or posix_memalign(&block, 64, max(count * size, 1)):
            raise MemoryError(f"cannot allocate {count} items of {size} bytes")
        self.blocks.append(<size_t>block)
        return memset(block, 0, count * size)

    cdef int* ints(self, Py_ssize_t count) except NULL:
        return <int*>self.zeros(count, sizeof(int))

    cdef float* floats(self, Py_ssize_t count) except NULL:
        return <float*>self.zeros(count, sizeof(float))

    cdef double* doubles(self, Py_ssize_t count) except NULL:
        return <double*>self.zeros(count, sizeof(double))


cdef object to_array(const void* source, Py_ssize_t count, str dtype):
    dtype_ = np.dtype(dtype)
    return np.frombuffer(bytearray((<const char*>source)[:count * dtype_.itemsize]), dtype_)


cdef int from_array(object values, void* target, Py_ssize_t count, str dtype) except -1:
    array = np.asarray(values, dtype)
    if array.size != count:
        raise ValueError(f"expected {count} numbers, got {array.size}")
    cdef bytes data = array.tobytes()
    memcpy(target, <const char*>data, len(data))
    return 0
