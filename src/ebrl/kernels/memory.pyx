"""Buffers for compiled code, and the only way in which arrays cross to and from Python: as checked copies."""

from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdlib cimport free
from libc.string cimport memcpy, memset
from posix.mman cimport MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, mmap, munmap
from posix.stdlib cimport posix_memalign
from posix.unistd cimport _SC_PAGESIZE, sysconf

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

cdef object asarray = np.asarray, frombuffer = np.frombuffer, kind_of = np.dtype

cdef enum:
    LARGE = 1 << 19  # bytes
    SLAB = 1 << 25

cdef size_t PAGE = sysconf(_SC_PAGESIZE)
cdef char* slab = NULL  # what is left of the last mapping
cdef size_t slab_size = 0


cdef void* cut_from_slab(size_t size) noexcept:
    """Large blocks share huge pages. Small pages would be slow to look up in random reads, and slower to get."""
    global slab, slab_size
    cdef void* fresh
    size = (size + PAGE - 1) // PAGE * PAGE
    if size > slab_size:
        fresh = mmap(NULL, max(size, SLAB), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
        if fresh == MAP_FAILED:
            return NULL
        if slab_size:
            munmap(slab, slab_size)
        slab, slab_size = <char*>fresh, max(size, SLAB)
        prefer_huge_pages(slab, slab_size)
    slab, slab_size = slab + size, slab_size - size
    return slab - size


@cython.final
cdef class Block:
    """Zeroed, cache-aligned bytes."""

    cdef void* start
    cdef Py_ssize_t size

    def __dealloc__(self):
        if self.size < LARGE:
            free(self.start)
        else:
            munmap(self.start, self.size)

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.start, self.size, False, flags)


cdef Block new_block(Py_ssize_t count, Py_ssize_t size):
    cdef Block block = Block.__new__(Block)
    if count * size >= LARGE:
        block.start = cut_from_slab(count * size)
    elif count >= 0 and posix_memalign(&block.start, 64, max(count * size, 1)) == 0:
        memset(block.start, 0, count * size)
    if block.start == NULL:
        raise MemoryError(f"cannot allocate {count} items of {size} bytes")
    block.size = count * size
    return block


@cython.no_gc_clear
cdef class Memory:
    """Hands out zeroed, cache-aligned buffers that live as long as it does."""

    def __cinit__(self):
        self.blocks = []

    cdef void* zeros(self, Py_ssize_t count, Py_ssize_t size) except NULL:
        cdef Block block = new_block(count, size)
        self.blocks.append(block)
        return block.start

    cdef int* ints(self, Py_ssize_t count) except NULL:
        return <int*>self.zeros(count, sizeof(int))

    cdef float* floats(self, Py_ssize_t count) except NULL:
        return <float*>self.zeros(count, sizeof(float))

    cdef double* doubles(self, Py_ssize_t count) except NULL:
        return <double*>self.zeros(count, sizeof(double))


cdef object to_array(const void* source, Py_ssize_t count, str dtype):
    kind = kind_of(dtype)
    cdef Block block = new_block(count, kind.itemsize)
    memcpy(block.start, source, block.size)
    return frombuffer(block, kind)


cdef int from_array(object values, void* target, Py_ssize_t count, str dtype) except -1:
    array = asarray(values, dtype)
    if array.size != count:
        raise ValueError(f"expected {count} numbers, got {array.size}")
    cdef bytes data = array.tobytes()
    memcpy(target, <const char*>data, len(data))
    return 0
