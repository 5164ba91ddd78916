# For whatever reaches a run's bits, in place of libm's functions. Each is described in elementary.h.
cdef extern from "elementary.h" nogil:
    void exponentials(double* values, int count)
    double logarithm(double x)
