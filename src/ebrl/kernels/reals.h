/* Vectors for physics, with one body in each lane: of doubles, or of floats where SINGLE_PRECISION is defined first. */
#pragma once
#include "lanes.h"

#ifdef SINGLE_PRECISION
typedef float real_t;
typedef uint32_t real_word_t;
#define REAL_BITS 32
#define X86_REAL(operation) X86(operation##_ps)
#else
typedef double real_t;
typedef uint64_t real_word_t;
#define REAL_BITS 64
#define X86_REAL(operation) X86(operation##_pd)
#endif

#define REAL_LANES (32 * LANES / REAL_BITS)
#define SIGN_BIT ((real_word_t)1 << (REAL_BITS - 1))

typedef real_t reals_t __attribute__((vector_size(4 * LANES), aligned(sizeof(real_t))));
typedef real_word_t real_words_t __attribute__((vector_size(4 * LANES), aligned(sizeof(real_t))));
typedef float singles_t __attribute__((vector_size(4 * REAL_LANES)));

INLINE reals_t broadcast(real_t x) { return x - (reals_t){0}; }
INLINE reals_t magnitude(reals_t x) { return (reals_t)((real_words_t)x & ~SIGN_BIT); }
INLINE reals_t times_sign(reals_t x, reals_t y) { return (reals_t)((real_words_t)x ^ ((real_words_t)y & SIGN_BIT)); }
INLINE reals_t to_single_precision(reals_t x) {
    return __builtin_convertvector(__builtin_convertvector(x, singles_t), reals_t);
}
INLINE void store_singles(float *to, reals_t x) {
    const singles_t singles = __builtin_convertvector(x, singles_t);
    __builtin_memcpy(to, &singles, sizeof singles);
}

/* x where a >= b (or a > b), and 0 elsewhere. In the comparison's own type, GCC makes this one masked operation. */
INLINE reals_t if_at_least(reals_t a, reals_t b, reals_t x) { return (reals_t)((a >= b) & (__typeof__(a >= b))x); }
INLINE reals_t if_above(reals_t a, reals_t b, reals_t x) { return (reals_t)((a > b) & (__typeof__(a > b))x); }

INLINE reals_t blend(real_words_t mask, reals_t a, reals_t b) {
    return (reals_t)((mask & (real_words_t)a) | (~mask & (real_words_t)b));
}

#ifdef X86
INLINE reals_t root(reals_t x) { return X86_REAL(sqrt)(x); }
INLINE reals_t larger(reals_t a, reals_t b) { return X86_REAL(max)(a, b); }
INLINE reals_t smaller(reals_t a, reals_t b) { return X86_REAL(min)(a, b); }
#else
INLINE reals_t root(reals_t x) {
    for (int i = 0; i < REAL_LANES; i++) x[i] = sqrt(x[i]);
    return x;
}
INLINE reals_t larger(reals_t a, reals_t b) { return blend((real_words_t)(a > b), a, b); }
INLINE reals_t smaller(reals_t a, reals_t b) { return blend((real_words_t)(a < b), a, b); }
#endif

/* Both Taylor series, as far as the precision needs for |r| <= pi / 4.
 * Adding ROUNDER rounds to an integer, which then sits in the low bits. pi / 2 is in two parts, the first one short. */
#ifdef SINGLE_PRECISION
#define ROUNDER 12582912.0f
#define QUARTER_TURN 1.5703125f
#define QUARTER_TURN_REST 4.83826795e-4f
INLINE void sine_and_cosine_near_0(reals_t r, reals_t *sine, reals_t *cosine) {
    reals_t z = r * r, z2 = z * z;
    *sine = r + r * z * ((-1.0f / 6 + z * (1.0f / 120)) + z2 * (-1.0f / 5040 + z * (1.0f / 362880)));
    *cosine = 1.0f + z * ((-1.0f / 2 + z * (1.0f / 24)) + z2 * (-1.0f / 720 + z * (1.0f / 40320)));
}
#else
#define ROUNDER 6755399441055744.0
#define QUARTER_TURN 1.5707963267341256
#define QUARTER_TURN_REST 6.077100506506192e-11
INLINE void sine_and_cosine_near_0(reals_t r, reals_t *sine, reals_t *cosine) {
    reals_t z = r * r, z2 = z * z, z4 = z2 * z2;
    *sine = r + r * z * (((-1.0 / 6 + z * (1.0 / 120)) + z2 * (-1.0 / 5040 + z * (1.0 / 362880))) +
                         z4 * ((-1.0 / 39916800 + z * (1.0 / 6227020800)) + z2 * (-1.0 / 1307674368000)));
    *cosine = 1.0 + z * (((-1.0 / 2 + z * (1.0 / 24)) + z2 * (-1.0 / 720 + z * (1.0 / 40320))) +
                         z4 * ((-1.0 / 3628800 + z * (1.0 / 479001600)) +
                               z2 * (-1.0 / 87178291200 + z * (1.0 / 20922789888000))));
}
#endif

/* Takes whole quarter turns off x. */
INLINE void sine_and_cosine(reals_t x, reals_t *sine, reals_t *cosine) {
    reals_t rounded = x * (real_t)0.63661977236758134308 + ROUNDER, n = rounded - ROUNDER, s, c;
    sine_and_cosine_near_0((x - n * QUARTER_TURN) - n * QUARTER_TURN_REST, &s, &c);
    real_words_t quarter = (real_words_t)rounded, odd = -(quarter & 1);
    *sine = times_sign(blend(odd, c, s), (reals_t)(quarter << (REAL_BITS - 2)));
    *cosine = times_sign(blend(odd, s, c), (reals_t)((quarter + 1) << (REAL_BITS - 2)));
}
