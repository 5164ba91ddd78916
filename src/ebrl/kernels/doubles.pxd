# See lanes.pxd for the idea and doubles.h for each function. Here `0.5 * x` does compile.
cdef extern from "doubles.h" nogil:
    ctypedef double doubles "doubles_t"
    enum:
        DOUBLE_LANES

    doubles broadcast(double x)
    doubles magnitude(doubles x)
    doubles times_sign(doubles x, doubles y)
    doubles to_single_precision(doubles x)
    doubles if_at_least(doubles a, doubles b, doubles x)
    doubles if_above(doubles a, doubles b, doubles x)
    doubles root(doubles x)
    doubles larger(doubles a, doubles b)
    doubles smaller(doubles a, doubles b)
    void sine_and_cosine(doubles x, doubles* sine, doubles* cosine)
