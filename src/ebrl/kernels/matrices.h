/* What multilayer networks need beyond lanes.h. As there, every level computes the same bits. */
#pragma once
#include "lanes.h"

INLINE lanes_t tanh_lanes(lanes_t x) { return 2.0f * sigmoid(2.0f * x) - 1.0f; }
INLINE float exp_float(float x) { return exp_lanes(splat(x))[0]; }
INLINE float log_float(float x) { return log_lanes(splat(x))[0]; }

#ifdef X86
INLINE lanes_t sqrt_lanes(lanes_t x) { return X86(sqrt_ps)(x); }
#else
INLINE lanes_t sqrt_lanes(lanes_t x) { return (lanes_t){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])}; }
#endif

/* Rounds what is below 1e-25 to 0, so that a decaying number never becomes a slow subnormal one. */
INLINE lanes_t flush_tiny(lanes_t x) { return (x + 4e-18f) - 4e-18f; }

/* A matrix whose entry (i, k) is at[i * down + k * across]. Swapping the steps transposes it. */
typedef struct {
    const float *at;
    long down, across;
} strided_t;

/* A tile of add_product, of a constant size that fits in registers. */
INLINE void add_tile(lanes_t *c, strided_t a, const lanes_t *b, int inner, long step, int rows, int vectors) {
    lanes_t sum[8];
    UNROLLED for (int i = 0; i < rows; i++)
        UNROLLED for (int v = 0; v < vectors; v++) sum[i * vectors + v] = c[i * step + v];
    for (int k = 0; k < inner; k++, a.at += a.across, b += step)
        UNROLLED for (int i = 0; i < rows; i++)
            UNROLLED for (int v = 0; v < vectors; v++) sum[i * vectors + v] += a.at[i * a.down] * b[v];
    UNROLLED for (int i = 0; i < rows; i++)
        UNROLLED for (int v = 0; v < vectors; v++) c[i * step + v] = sum[i * vectors + v];
}

/* c += a b, where a is rows x inner, and the rows of b and c are padded to whole blocks, those of b with zeros.
 * Each entry adds its terms in the order of k, so the tiling does not affect the result. */
static __attribute__((unused)) void add_product(float *c, strided_t a, const float *b, int rows, int inner, int columns) {
    const int step = (columns + BLOCK - 1) / BLOCK * BLOCK_VECTORS, vectors = (columns + LANES - 1) / LANES;
    const lanes_t *from = (const lanes_t *)b;
    lanes_t *to = (lanes_t *)c;
    int v;
    for (; rows >= 4; rows -= 4, to += 4 * step, a.at += 4 * a.down) {
        for (v = 0; v + 2 <= vectors; v += 2) add_tile(to + v, a, from + v, inner, step, 4, 2);
        if (v < vectors) add_tile(to + v, a, from + v, inner, step, 4, 1);
    }
    for (; rows > 0; rows--, to += step, a.at += a.down) {
        for (v = 0; v + 8 <= vectors; v += 8) add_tile(to + v, a, from + v, inner, step, 1, 8);
        for (; v + 4 <= vectors; v += 4) add_tile(to + v, a, from + v, inner, step, 1, 4);
        for (; v < vectors; v++) add_tile(to + v, a, from + v, inner, step, 1, 1);
    }
}
