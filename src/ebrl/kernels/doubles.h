/* The double-precision counterpart of lanes.h, for physics with one body in each lane. */
#pragma once
#include "lanes.h"

#define DOUBLE_LANES (LANES / 2)

typedef double doubles_t __attribute__((vector_size(4 * LANES), aligned(8)));
typedef uint64_t longs_t __attribute__((vector_size(4 * LANES), aligned(8)));
typedef float singles_t __attribute__((vector_size(2 * LANES)));

#define SIGN_BIT 0x8000000000000000ull

INLINE doubles_t broadcast(double x) { return x - (doubles_t){0}; }
INLINE doubles_t magnitude(doubles_t x) { return (doubles_t)((longs_t)x & ~SIGN_BIT); }
INLINE doubles_t times_sign(doubles_t x, doubles_t y) { return (doubles_t)((longs_t)x ^ ((longs_t)y & SIGN_BIT)); }
INLINE doubles_t to_single_precision(doubles_t x) {
    return __builtin_convertvector(__builtin_convertvector(x, singles_t), doubles_t);
}

/* x where a >= b (or a > b), and 0 elsewhere. */
INLINE doubles_t if_at_least(doubles_t a, doubles_t b, doubles_t x) { return (doubles_t)((longs_t)(a >= b) & (longs_t)x); }
INLINE doubles_t if_above(doubles_t a, doubles_t b, doubles_t x) { return (doubles_t)((longs_t)(a > b) & (longs_t)x); }

INLINE doubles_t blend(longs_t mask, doubles_t a, doubles_t b) {
    return (doubles_t)((mask & (longs_t)a) | (~mask & (longs_t)b));
}

#ifdef X86
INLINE doubles_t root(doubles_t x) { return X86(sqrt_pd)(x); }
INLINE doubles_t larger(doubles_t a, doubles_t b) { return X86(max_pd)(a, b); }
INLINE doubles_t smaller(doubles_t a, doubles_t b) { return X86(min_pd)(a, b); }
#else
INLINE doubles_t root(doubles_t x) { return (doubles_t){sqrt(x[0]), sqrt(x[1])}; }
INLINE doubles_t larger(doubles_t a, doubles_t b) { return blend((longs_t)(a > b), a, b); }
INLINE doubles_t smaller(doubles_t a, doubles_t b) { return blend((longs_t)(a < b), a, b); }
#endif

/* Takes whole quarter turns off x, then sums both Taylor series to double precision. */
INLINE void sine_and_cosine(doubles_t x, doubles_t *sine, doubles_t *cosine) {
    doubles_t rounded = x * 0.63661977236758134308 + 6755399441055744.0, n = rounded - 6755399441055744.0;
    doubles_t r = (x - n * 1.5707963267341256) - n * 6.077100506506192e-11; /* pi / 2 in two parts */
    doubles_t z = r * r, z2 = z * z, z4 = z2 * z2;
    doubles_t s = r + r * z * (((-1.0 / 6 + z * (1.0 / 120)) + z2 * (-1.0 / 5040 + z * (1.0 / 362880))) +
                               z4 * ((-1.0 / 39916800 + z * (1.0 / 6227020800)) + z2 * (-1.0 / 1307674368000)));
    doubles_t c = 1.0 + z * (((-1.0 / 2 + z * (1.0 / 24)) + z2 * (-1.0 / 720 + z * (1.0 / 40320))) +
                             z4 * ((-1.0 / 3628800 + z * (1.0 / 479001600)) +
                                   z2 * (-1.0 / 87178291200 + z * (1.0 / 20922789888000))));
    longs_t quarter = (longs_t)rounded, odd = -(quarter & 1);
    *sine = times_sign(blend(odd, c, s), (doubles_t)(quarter << 62));
    *cosine = times_sign(blend(odd, s, c), (doubles_t)((quarter + 1) << 62));
}
