# See lanes.pxd for the idea and reals.h for each function. `k * x` compiles if a `real` can hold k exactly.
cdef extern from "reals.h" nogil:
    ctypedef double real "real_t"
    ctypedef double reals "reals_t"
    enum:
        REAL_LANES

    reals broadcast(real x)
    reals magnitude(reals x)
    reals times_sign(reals x, reals y)
    reals to_single_precision(reals x)
    void store_singles(float* target, reals x)
    reals if_at_least(reals a, reals b, reals x)
    reals if_above(reals a, reals b, reals x)
    reals root(reals x)
    reals larger(reals a, reals b)
    reals smaller(reals a, reals b)
    void sine_and_cosine(reals x, reals* sine, reals* cosine)
