/* The logarithm in double precision, to within 2 units in the last place. The C library's last bits differ between its
 * versions and between CPUs; ours are the same everywhere. numbers.h has exp, and reals.h the sine and the cosine. */
#pragma once
#include <math.h>
#include <stdint.h>
#include <string.h>

#define LOG_2 0.6931471803691238 /* in two parts, the first one short */
#define LOG_2_REST 1.9082149292705877e-10

static inline uint64_t bits_of(double x) { uint64_t bits; memcpy(&bits, &x, 8); return bits; }
static inline double double_of(uint64_t bits) { double x; memcpy(&x, &bits, 8); return x; }

/* For positive, normal x = 2^n m with m near 1, where log m = 2 atanh((m - 1) / (m + 1)). */
static inline double logarithm(double x) {
    if (!(x > 0 && x < INFINITY)) return x == 0 ? -INFINITY : x < 0 ? NAN : x;
    int64_t n = (int64_t)(bits_of(x) - bits_of(0.7071067811865476)) >> 52;
    double f = double_of(bits_of(x) - ((uint64_t)n << 52)) - 1, s = f / (2 + f), series = 0;
    for (int k = 21; k > 1; k -= 2) series = (series + 2.0 / k) * (s * s);
    return n * LOG_2 + (f - (s * (f - series) - n * LOG_2_REST));
}
