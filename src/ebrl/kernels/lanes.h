/* Vectors of the CPU's native width, and the few operations that C's operators do not give.
 *
 * Every level computes the same bits: operations are IEEE and lane by lane, arrays are padded to whole blocks of
 * 16 floats, and reductions follow an order that is fixed in terms of array positions, not of lanes.
 */
#pragma once
#include <math.h>
#include <stdint.h>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

#if defined(__AVX512F__)
#define LANES 16
#define X86(operation) _mm512_##operation
#elif defined(__AVX2__)
#define LANES 8
#define X86(operation) _mm256_##operation
#else
#define LANES 4
#if defined(__x86_64__) && !defined(EBRL_PORTABLE)
#define X86(operation) _mm_##operation
#endif
#endif

#define BLOCK 16
#define BLOCK_VECTORS (BLOCK / LANES)
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")

/* Scratch space that lasts to the end of the enclosing block. All runs then use the same lines of the cache. */
#define ON_STACK(floats) ((float *)__builtin_alloca_with_align(4 * (floats), 8 * 64))

/* Keeps the compiler from moving loads and stores across, which would cost more registers than there are. */
#define FINISH_WRITING(address) __asm__ volatile("" : : "r"(address) : "memory")

typedef float lanes_t __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int32_t ints_t __attribute__((vector_size(4 * LANES), aligned(4)));
typedef uint32_t words_t __attribute__((vector_size(4 * LANES), aligned(4)));
typedef float four_floats_t __attribute__((vector_size(16), aligned(4)));

INLINE lanes_t splat(float x) { return x - (lanes_t){0}; }
INLINE lanes_t in_first_lane(float x) { return (lanes_t){x}; }
INLINE lanes_t minus_abs(lanes_t x) { return (lanes_t)((words_t)x | 0x80000000u); }

#ifdef X86
INLINE lanes_t maximum(lanes_t a, lanes_t b) { return X86(max_ps)(a, b); }
INLINE lanes_t minimum(lanes_t a, lanes_t b) { return X86(min_ps)(a, b); }
#else
INLINE lanes_t choose(ints_t mask, lanes_t a, lanes_t b) { return (lanes_t)((mask & (ints_t)a) | (~mask & (ints_t)b)); }
INLINE lanes_t maximum(lanes_t a, lanes_t b) { return choose(a > b, a, b); }
INLINE lanes_t minimum(lanes_t a, lanes_t b) { return choose(a < b, a, b); }
#endif

/* Bit i is set where lane i of a is above that of b. */
INLINE unsigned bits_above(lanes_t a, lanes_t b) {
#if LANES == 16
    return _mm512_cmp_ps_mask(a, b, _CMP_GT_OQ);
#elif defined(X86)
    return X86(movemask_ps)((lanes_t)(a > b));
#else
    return (a[0] > b[0]) | (a[1] > b[1]) << 1 | (a[2] > b[2]) << 2 | (a[3] > b[3]) << 3;
#endif
}

/* Lane i is 1 where bit i is set, and 0 elsewhere. */
INLINE lanes_t ones_at(unsigned bits) {
    static const uint32_t bit[BLOCK] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return (lanes_t)(((*(const words_t *)bit & bits) != 0) & (ints_t)splat(1.0f));
}

/* The first `count` lanes are 1, and the others 0. */
INLINE lanes_t ones_below(int count) { return ones_at(count >= LANES ? ~0u : count > 0 ? (1u << count) - 1 : 0); }

/* The even and the odd elements of the array [a, b]. */
#if LANES == 16
#define EVERY_OTHER(i) i, i + 2, i + 4, i + 6, i + 8, i + 10, i + 12, i + 14, \
                       i + 16, i + 18, i + 20, i + 22, i + 24, i + 26, i + 28, i + 30
#elif LANES == 8 /* AVX2 shuffles within its halves; IN_ORDER mends that once, after the two are combined. */
#define EVERY_OTHER(i) i, i + 2, i + 8, i + 10, i + 4, i + 6, i + 12, i + 14
#define IN_ORDER(x) ((lanes_t)_mm256_permute4x64_pd((__m256d)(x), 0xD8))
#else
#define EVERY_OTHER(i) i, i + 2, i + 4, i + 6
#endif
#ifndef IN_ORDER
#define IN_ORDER(x) (x)
#endif
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (ints_t){__VA_ARGS__})
#endif
#define PICK(a, b, i) SHUFFLE(a, b, EVERY_OTHER(i))

/* Lane i is x[index[i]]. */
INLINE lanes_t permuted(lanes_t x, ints_t index) {
#ifdef __clang__
    lanes_t y;
    UNROLLED for (int i = 0; i < LANES; i++) y[i] = x[index[i]];
    return y;
#else
    return __builtin_shuffle(x, index);
#endif
}

#define FROM_4(i) i, i + 1, i + 2, i + 3
#if LANES == 16
#define FROM(i) FROM_4(i), FROM_4(i + 4), FROM_4(i + 8), FROM_4(i + 12)
#elif LANES == 8
#define FROM(i) FROM_4(i), FROM_4(i + 4)
#else
#define FROM(i) FROM_4(i)
#endif

/* Vector v of a block that is moved up by a constant number of places, with zeros coming in. */
#define OR_ZEROS(x, v) ((v) < 0 ? splat(0.0f) : (x)[(v) < 0 ? 0 : (v)])
#define MOVED_UP(x, v, places) \
    SHUFFLE(OR_ZEROS(x, v - places / LANES - 1), OR_ZEROS(x, v - places / LANES), FROM(LANES - places % LANES))

/* Replaces each entry of a block by the sum of those before it, and returns the sum of all. */
INLINE float sums_before(lanes_t *x) {
    const float last = x[BLOCK_VECTORS - 1][LANES - 1];
    UNROLLED for (int v = BLOCK_VECTORS - 1; v >= 0; v--) x[v] = MOVED_UP(x, v, 1) + MOVED_UP(x, v, 2);
    UNROLLED for (int v = BLOCK_VECTORS - 1; v >= 0; v--) x[v] += MOVED_UP(x, v, 2);
    UNROLLED for (int v = BLOCK_VECTORS - 1; v >= 0; v--) x[v] += MOVED_UP(x, v, 4);
    UNROLLED for (int v = BLOCK_VECTORS - 1; v >= 0; v--) x[v] += MOVED_UP(x, v, 8);
    return x[BLOCK_VECTORS - 1][LANES - 1] + last;
}

/* Lane i is table[index[i]]. The table is padded, and has `size` entries. */
INLINE lanes_t gather(const float *table, int size, const int *index) {
#if LANES >= 8 && !defined(__clang__)
    const lanes_t *block = (const lanes_t *)table;
    if (size <= BLOCK) return __builtin_shuffle(block[0], block[BLOCK_VECTORS - 1], *(const ints_t *)index);
#endif
    lanes_t x = {0};
    UNROLLED for (int i = 0; i < LANES; i++) x[i] = table[index[i]];
    return x;
}

/* Reduces each of LANES consecutive blocks to one lane, by adding neighbours four times over. */
INLINE lanes_t pair_sums(lanes_t a, lanes_t b) { return IN_ORDER(PICK(a, b, 0) + PICK(a, b, 1)); }
INLINE lanes_t quad_sums(const lanes_t *x) { return pair_sums(pair_sums(x[0], x[1]), pair_sums(x[2], x[3])); }
INLINE lanes_t block_sums(const lanes_t *x) {
    return pair_sums(pair_sums(quad_sums(x), quad_sums(x + 4)), pair_sums(quad_sums(x + 8), quad_sums(x + 12)));
}

/* Transposes a square of LANES rows that lie `step` vectors apart. */
INLINE void transpose_square(const lanes_t *from, lanes_t *to, int step) {
    lanes_t x[LANES], y[LANES];
#if LANES == 8 /* AVX2 shuffles only within its halves, so the halves change places as they are loaded. */
    const four_floats_t *halves = (const four_floats_t *)from;
    UNROLLED for (int i = 0; i < 8; i++)
        x[i] = _mm256_set_m128(halves[(i % 4 + 4) * 2 * step + i / 4], halves[i % 4 * 2 * step + i / 4]);
    UNROLLED for (int round = 0; round < 2; round++) {
        UNROLLED for (int i = 0; i < 8; i += 4) {
            y[i] = PICK(x[i], x[i + 1], 0), y[i + 1] = PICK(x[i + 2], x[i + 3], 0);
            y[i + 2] = PICK(x[i], x[i + 1], 1), y[i + 3] = PICK(x[i + 2], x[i + 3], 1);
        }
        UNROLLED for (int i = 0; i < 8; i++) x[i] = y[i];
    }
#else /* by parting even from odd until all are apart */
    UNROLLED for (int i = 0; i < LANES; i++) x[i] = from[i * step];
    UNROLLED for (int width = 1; width < LANES; width *= 2) {
        UNROLLED for (int i = 0; i < LANES / 2; i++) {
            y[i] = PICK(x[2 * i], x[2 * i + 1], 0);
            y[i + LANES / 2] = PICK(x[2 * i], x[2 * i + 1], 1);
        }
        UNROLLED for (int i = 0; i < LANES; i++) x[i] = y[i];
    }
#endif
    UNROLLED for (int i = 0; i < LANES; i++) to[i * step] = x[i];
}

/* Of 16 consecutive blocks. */
INLINE void transpose(const lanes_t *from, lanes_t *to) {
    for (int i = 0; i < BLOCK_VECTORS; i++)
        for (int j = 0; j < BLOCK_VECTORS; j++)
            transpose_square(from + i * BLOCK + j, to + j * BLOCK + i, BLOCK_VECTORS);
}

#if LANES == 16
#define IN_EACH_FOUR(f, n) f(0, n), f(4, n), f(8, n), f(12, n)
#elif LANES == 8
#define IN_EACH_FOUR(f, n) f(0, n), f(4, n)
#else
#define IN_EACH_FOUR(f, n) f(0, n)
#endif
#define SINGLES(at, i) at + i, LANES + at + i, at + i + 1, LANES + at + i + 1
#define PAIRS(at, i) at + i, at + i + 1, LANES + at + i, LANES + at + i + 1
#define ONE_FOR_FOUR(at, first) first + at / 4, first + at / 4, first + at / 4, first + at / 4
#define SAME_FOUR(at, first) first, first + 1, first + 2, first + 3

/* Transposes each square of 4 lanes of 4 vectors, which lie a block apart. */
INLINE void transpose_fours(const lanes_t *x, lanes_t *turned) {
    const lanes_t a = x[0], b = x[BLOCK_VECTORS], c = x[2 * BLOCK_VECTORS], d = x[3 * BLOCK_VECTORS];
    const lanes_t ab0 = SHUFFLE(a, b, IN_EACH_FOUR(SINGLES, 0)), cd0 = SHUFFLE(c, d, IN_EACH_FOUR(SINGLES, 0));
    const lanes_t ab2 = SHUFFLE(a, b, IN_EACH_FOUR(SINGLES, 2)), cd2 = SHUFFLE(c, d, IN_EACH_FOUR(SINGLES, 2));
    turned[0] = SHUFFLE(ab0, cd0, IN_EACH_FOUR(PAIRS, 0)), turned[1] = SHUFFLE(ab0, cd0, IN_EACH_FOUR(PAIRS, 2));
    turned[2] = SHUFFLE(ab2, cd2, IN_EACH_FOUR(PAIRS, 0)), turned[3] = SHUFFLE(ab2, cd2, IN_EACH_FOUR(PAIRS, 2));
}

/* x and y are 4 blocks each. Block j of the result has x[a][j] y[b][j] at place 4 a + b. */
INLINE void outer_fours(const lanes_t *x, const lanes_t *y, lanes_t *by_column) {
    UNROLLED for (int part = 0; part < BLOCK_VECTORS; part++) {
        lanes_t xs[4], ys[4];
        transpose_fours(x + part, xs), transpose_fours(y + part, ys);
        UNROLLED for (int j = 0; j < LANES; j++) {
            const int first = j / 4 * 4;
            const lanes_t column = permuted(ys[j % 4], (ints_t){IN_EACH_FOUR(SAME_FOUR, first)});
            UNROLLED for (int v = 0; v < BLOCK_VECTORS; v++)
                by_column[(part * LANES + j) * BLOCK_VECTORS + v] =
                    permuted(xs[j % 4], (ints_t){IN_EACH_FOUR(ONE_FOR_FOUR, first + v * LANES / 4)}) * column;
        }
    }
}

/* The sum of a block's four quarters, without a detour through memory. */
INLINE four_floats_t quarter_sums(const lanes_t *x) {
#if LANES == 4
    return (x[0] + x[2]) + (x[1] + x[3]);
#else
#if LANES == 16
    __m256 halves = _mm512_castps512_ps256(x[0]) + _mm512_extractf32x8_ps(x[0], 1);
#else
    __m256 halves = x[0] + x[1];
#endif
    return _mm256_castps256_ps128(halves) + _mm256_extractf128_ps(halves, 1);
#endif
}

/* The sum of each of 4 consecutive blocks. */
INLINE four_floats_t four_block_sums(const lanes_t *x) {
    lanes_t turned[4], sums[BLOCK_VECTORS];
    UNROLLED for (int v = 0; v < BLOCK_VECTORS; v++) {
        transpose_fours(x + v, turned);
        sums[v] = (turned[0] + turned[1]) + (turned[2] + turned[3]);
    }
    return quarter_sums(sums);
}

/* The sum of an array of whole blocks. */
INLINE float total(const lanes_t *x, int vectors) {
    four_floats_t sum = quarter_sums(x);
    for (int v = BLOCK_VECTORS; v < vectors; v += BLOCK_VECTORS) sum += quarter_sums(x + v);
    sum += (four_floats_t){sum[2], sum[3], sum[2], sum[3]};
    return sum[0] + sum[1];
}

INLINE float largest_lane(lanes_t x) {
    UNROLLED for (int width = LANES / 2; width; width /= 2) x = maximum(x, permuted(x, (ints_t){FROM(0)} ^ width));
    return x[0];
}

/* libm's exp and log differ between CPUs, so these are minimax polynomials, good to float precision. */

/* For |x| <= 87. Adding 1.5 * 2^23 rounds to an integer, which then sits in the low bits. */
INLINE lanes_t exp_in_range(lanes_t x) {
    lanes_t y = x * 1.44269504f, rounded = y + 12582912.0f;
#if LANES == 16
    lanes_t f = _mm512_reduce_ps(y, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC), f2 = f * f;
#else
    lanes_t f = y - (rounded - 12582912.0f), f2 = f * f;
#endif
    lanes_t p = (1.0f + f * 0.693146978f) +
                f2 * ((0.240222421f + f * 0.0555073375f) + f2 * (0.00967151295f + f * 0.00132647258f));
    return (lanes_t)((words_t)p + ((words_t)rounded << 23));
}

/* For x <= 87. The floor is far below what a sum with 1 can see, and far above the slow subnormal numbers. */
INLINE lanes_t exp_lanes(lanes_t x) { return exp_in_range(maximum(x, splat(-87.0f))); }
INLINE lanes_t odds_against(lanes_t x) { return exp_in_range(minimum(maximum(-x, splat(-40.0f)), splat(40.0f))); }
INLINE lanes_t sigmoid(lanes_t x) { return 1.0f / (1.0f + odds_against(x)); }

/* Writes x as 2^e (1 + z) with z in [-0.29, 0.42]. Returns z, and gives the log of 2^e as `whole`. */
INLINE lanes_t split_exponent(lanes_t x, lanes_t *whole) {
    words_t exponent = ((words_t)x - 0x3F3504F3u) & 0xFF800000u;
    *whole = __builtin_convertvector((ints_t)exponent, lanes_t) * (0.693147181f * 0x1p-23f);
    return (lanes_t)((words_t)x - exponent) - 1.0f;
}

/* For positive, normal x. */
INLINE lanes_t log_lanes(lanes_t x) {
    lanes_t whole, z = split_exponent(x, &whole), z2 = z * z;
    lanes_t low = (0.999999814f - z * 0.500006674f) + z2 * (0.333361821f - z * 0.249593435f);
    lanes_t high = (0.198730446f - z * 0.173334673f) + z2 * (0.164200047f - z * 0.101022491f);
    return z * (low + z2 * z2 * high) + whole;
}

/* A product of up to 16 positive, normal numbers of any size: mantissas are multiplied, and exponents added. */
typedef struct {
    lanes_t mantissa;
    ints_t exponent;
} product_t;

INLINE product_t empty_product(int factors) { return (product_t){splat(1.0f), (ints_t){0} - 127 * factors}; }
INLINE void multiply_by(product_t *product, lanes_t x) {
    product->mantissa *= (lanes_t)(((words_t)x & 0x007FFFFFu) | 0x3F800000u);
    product->exponent += (ints_t)((words_t)x >> 23);
}
INLINE lanes_t log_of_exponent(product_t product) {
    return __builtin_convertvector(product.exponent, lanes_t) * 0.693147181f;
}
