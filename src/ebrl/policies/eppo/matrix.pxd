from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random


cdef class Matrix:
    cdef Memory memory
    cdef readonly int rows, columns
    cdef int stride  # of a row, which is padded with zeros
    cdef float* value
    cdef float* gradient  # NULL until `track_gradient`

    cdef int track_gradient(self) except -1
    cdef void randomise(self, Random* rng, double variance) noexcept nogil
    cdef object unpadded(self, const float* entries)
