# Cython takes a `number` for a double and a `mask` for an integer, and so passes their operators through to C. Write
# `same(x)` to assign a plain x, and `where` for a conditional. Each function is described in numbers.h.
#
# A number is as wide as the SIMD level, so modules that share one must all be in CMakeLists.txt's VECTORISED.
from ebrl.kernels.lanes cimport lanes


cdef extern from "numbers.h" nogil:
    ctypedef double number "number_t"
    ctypedef long mask "mask_t"
    enum:
        RUNS

    number same "broadcast"(double x)  # in every run
    double lane "LANE"(number x, int run)
    void set_lane "SET_LANE"(number x, int run, double value)

    mask at_least(number a, number b)
    mask equal(number a, number b)
    mask is_nonzero(number x)
    mask is_finite(number x)
    number only(mask m, number x)  # 0 elsewhere
    number where(mask m, number a, number b)
    mask mask_of(unsigned int runs)
    unsigned int runs_in(mask m)

    number larger(number a, number b)
    number clip(number x, double low, double high)
    number whole_part(number x)
    number sums_of_blocks(const lanes* x)
    number exponential(number x)
    void exponentiate(number* x, int count, int runs)
    number power(number x, double y)
