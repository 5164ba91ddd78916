# For whatever reaches a run's bits, in place of libm's functions. Each is described in elementary.h.
cdef extern from "elementary.h" nogil:
    double exponential(double x)
    double logarithm(double x)
