# See lanes.pxd for the idea and matrices.h for each function.
from ebrl.kernels.lanes cimport lanes


cdef extern from "matrices.h" nogil:
    ctypedef struct Strided "strided_t":
        const float* at
        long down, across

    lanes tanh_lanes(lanes x)
    lanes sqrt_lanes(lanes x)
    lanes flush_tiny(lanes x)
    float exp_float(float x)
    float log_float(float x)
    void add_product(float* c, Strided a, const float* b, int rows, int inner, int columns)
