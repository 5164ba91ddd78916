/* A `number` holds a double for each run of a team, one run in each lane, and has C's arithmetic operators.
 * Lanes never mix, so a run's bits depend neither on its company nor on the SIMD level. */
#pragma once
#include "elementary.h"
#include "reals.h"

#define RUNS REAL_LANES

typedef reals_t number_t;
typedef int64_t mask_t __attribute__((vector_size(4 * LANES), aligned(8))); /* all ones where it holds */

#define LANE(x, run) ((x)[run])
#define SET_LANE(x, run, value) ((x)[run] = (value))

/* Branches become masks. Cython would narrow the result of `a > b` to a C int, hence the names. */
INLINE mask_t at_least(number_t a, number_t b) { return a >= b; }
INLINE mask_t equal(number_t a, number_t b) { return a == b; }
INLINE mask_t is_nonzero(number_t x) { return x != 0; }
INLINE mask_t is_finite(number_t x) { return magnitude(x) < INFINITY; }
INLINE number_t only(mask_t m, number_t x) { return (number_t)(m & (mask_t)x); }
INLINE number_t where(mask_t m, number_t a, number_t b) { return blend((real_words_t)m, a, b); }

INLINE number_t clip(number_t x, double low, double high) { return smaller(larger(x, broadcast(low)), broadcast(high)); }

/* For 0 <= x < 2^31. */
INLINE number_t whole_part(number_t x) {
    typedef int32_t whole_t __attribute__((vector_size(4 * RUNS)));
    return __builtin_convertvector(__builtin_convertvector(x, whole_t), number_t);
}

/* The sum of each of RUNS consecutive blocks. */
INLINE number_t sums_of_blocks(const lanes_t *x) {
    const lanes_t halves = pair_sums(quad_sums(x), quad_sums(x + 4)), sums = pair_sums(halves, halves);
    singles_t first;
    __builtin_memcpy(&first, &sums, sizeof first);
    return __builtin_convertvector(first, number_t);
}

/* A set of runs is either a mask or the bits of an integer. */
INLINE mask_t mask_of(unsigned runs) {
    static const int64_t bit[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return (*(const mask_t *)bit & runs) != 0;
}
INLINE unsigned runs_in(mask_t m) {
#if RUNS == 8
    return _mm512_movepi64_mask((__m512i)m);
#elif defined(X86)
    return X86(movemask_pd)((number_t)m);
#else
    return (m[0] & 1) | (m[1] & 2);
#endif
}

/* For x <= 709: 2^n e^r with |r| <= log(2) / 2, by the Taylor series. From -709 down, 2^n comes out as 0. */
INLINE number_t exponential(number_t x) {
    x = larger(broadcast(-709), x);
    number_t rounded = x * 1.4426950408889634 + ROUNDER, n = rounded - ROUNDER;
    number_t r = (x - n * LOG_2) - n * LOG_2_REST, r2 = r * r, r4 = r2 * r2;
    number_t low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
    number_t middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
    number_t high = (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600 + r * (1.0 / 6227020800));
    number_t series = 1.0 + ((r + r2 * low) + r2 * r4 * (middle + r4 * high));
    return series * (number_t)(((real_words_t)rounded + 1023) << 52);
}

/* In place. A lone run spreads many values over the lanes, which would otherwise idle. */
INLINE void exponentiate(number_t *x, int count, int runs) {
    if (runs > 1 || count <= 3) {
        for (int k = 0; k < count; k++) x[k] = exponential(x[k]);
        return;
    }
    for (int first = 0; first < count; first += RUNS) {
        number_t spread = {0};
        UNROLLED for (int i = 0; i < RUNS; i++) spread[i] = first + i < count ? x[first + i][0] : 0;
        spread = exponential(spread);
        UNROLLED for (int i = 0; i < RUNS; i++)
            if (first + i < count) x[first + i] = broadcast(spread[i]);
    }
}

/* x^y in single precision, for positive x. */
INLINE number_t power(number_t x, double y) {
    lanes_t floats = splat(1.0f);
    UNROLLED for (int run = 0; run < RUNS; run++) floats[run] = x[run];
    floats = log_lanes(floats);
    UNROLLED for (int run = 0; run < RUNS; run++) floats[run] = y * floats[run];
    floats = exp_lanes(floats);
    UNROLLED for (int run = 0; run < RUNS; run++) x[run] = floats[run];
    return x;
}
