"""Buffers for compiled code, and the only way in which arrays cross to and from Python: as checked copies."""

from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdlib cimport free
from libc.string cimport memcpy, memset
from posix.mman cimport MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, mmap, munmap
from posix.stdlib cimport posix_memalign

import numpy as np

cimport cython

cdef extern from *:
    """
    #ifdef MADV_HUGEPAGE
    #define prefer_huge_pages(block, size) madvise(block, size, MADV_HUGEPAGE)
    #else
    #define prefer_huge_pages(block, size)
    #endif
    """
    void prefer_huge_pages(void* block, size_t size)

cdef enum:
    LARGE = 1 << 19  # bytes


cdef void* new_block(size_t size) noexcept:
    """A large block is mapped and left untouched, so that it can share huge pages with those that are mapped next.

    Random reads of a batch's tables otherwise spend much of their time in looking up pages.
    """
    cdef void* block
    if size < LARGE:
        return NULL if posix_memalign(&block, 64, max(size, 1)) else memset(block, 0, size)
    block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
    if block == MAP_FAILED:
        return NULL
    prefer_huge_pages(block, size)
    return block


@cython.no_gc_clear
cdef class Memory:
    """Hands out zeroed, cache-aligned buffers that live as long as it does."""

    def __cinit__(self):
        self.blocks = []

    def __dealloc__(self):
        for address, size in self.blocks:
            if size < LARGE:
                free(<void*><size_t>address)
            else:
                munmap(<void*><size_t>address, size)

    cdef void* zeros(self, Py_ssize_t count, Py_ssize_t size) except NULL:
        cdef void* block = NULL if count < 0 else new_block(count * size)
        if block == NULL:
            raise MemoryError(f"cannot allocate {count} items of {size} bytes")
        self.blocks.append((<size_t>block, count * size))
        return block

    cdef int* ints(self, Py_ssize_t count) except NULL:
        return <int*>self.zeros(count, sizeof(int))

    cdef float* floats(self, Py_ssize_t count) except NULL:
        return <float*>self.zeros(count, sizeof(float))

    cdef double* doubles(self, Py_ssize_t count) except NULL:
        return <double*>self.zeros(count, sizeof(double))


cdef object to_array(const void* source, Py_ssize_t count, str dtype):
    dtype_ = np.dtype(dtype)
    return np.frombuffer(PyByteArray_FromStringAndSize(<char*>source, count * dtype_.itemsize), dtype_)


cdef int from_array(object values, void* target, Py_ssize_t count, str dtype) except -1:
    array = np.asarray(values, dtype)
    if array.size != count:
        raise ValueError(f"expected {count} numbers, got {array.size}")
    cdef bytes data = array.tobytes()
    memcpy(target, <const char*>data, len(data))
    return 0
