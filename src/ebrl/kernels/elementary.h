/* exp and log in double precision, to within 2 units in the last place. The C library's last bits differ between its
 * versions and between CPUs; these are the same everywhere. reals.h has the sine and the cosine. */
#pragma once
#include <math.h>
#include <stdint.h>
#include <string.h>

#define LOG_2 0.6931471803691238 /* in two parts, the first one short */
#define LOG_2_REST 1.9082149292705877e-10

static inline uint64_t bits_of(double x) { uint64_t bits; memcpy(&bits, &x, 8); return bits; }
static inline double double_of(uint64_t bits) { double x; memcpy(&x, &bits, 8); return x; }

typedef double four_doubles_t __attribute__((vector_size(32)));
typedef uint64_t four_longs_t __attribute__((vector_size(32)));

/* In place, for x <= 709: 2^n e^r with |r| <= log(2) / 2, by the Taylor series. From -709 down, 2^n comes out as 0. */
static inline __attribute__((always_inline)) void exponentials(double *values, int count) {
#define FLOORED(i) (first + i >= count ? 0 : values[first + i] < -709 ? -709 : values[first + i])
    for (int first = 0; first < count; first += 4) {
        four_doubles_t x = {FLOORED(0), FLOORED(1), FLOORED(2), FLOORED(3)};
        four_doubles_t rounded = x * 1.4426950408889634 + 6755399441055744.0, n = rounded - 6755399441055744.0;
        four_doubles_t r = (x - n * LOG_2) - n * LOG_2_REST, r2 = r * r, r4 = r2 * r2;
        four_doubles_t low = (1.0 / 2 + r * (1.0 / 6)) + r2 * (1.0 / 24 + r * (1.0 / 120));
        four_doubles_t middle = (1.0 / 720 + r * (1.0 / 5040)) + r2 * (1.0 / 40320 + r * (1.0 / 362880));
        four_doubles_t high = (1.0 / 3628800 + r * (1.0 / 39916800)) + r2 * (1.0 / 479001600 + r * (1.0 / 6227020800));
        four_doubles_t series = 1.0 + ((r + r2 * low) + r2 * r4 * (middle + r4 * high));
        x = series * (four_doubles_t)(((four_longs_t)rounded + 1023) << 52);
        for (int i = 0; i < 4; i++)
            if (first + i < count) values[first + i] = x[i];
    }
#undef FLOORED
}

/* For positive, normal x = 2^n m with m near 1, where log m = 2 atanh((m - 1) / (m + 1)). */
static inline double logarithm(double x) {
    if (!(x > 0 && x < INFINITY)) return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    int64_t n = (int64_t)(bits_of(x) - bits_of(0.7071067811865476)) >> 52;
    double f = double_of(bits_of(x) - ((uint64_t)n << 52)) - 1, s = f / (2 + f), series = 0;
    for (int k = 21; k > 1; k -= 2) series = (series + 2.0 / k) * (s * s);
    return n * LOG_2 + (f - (s * (f - series) - n * LOG_2_REST));
}
