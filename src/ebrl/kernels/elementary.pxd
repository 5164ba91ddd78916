# For whatever reaches a run's bits, in place of libm's function.
cdef extern from "elementary.h" nogil:
    double logarithm(double x)
