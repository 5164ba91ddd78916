/* Random numbers for a block of 16 units, from as many xoshiro128+ generators (Blackman and Vigna) of four words. */
#pragma once
#include "lanes.h"

INLINE words_t xor_of_three(words_t a, words_t b, words_t c) {
#if LANES == 16
    return (words_t)_mm512_ternarylogic_epi32((__m512i)a, (__m512i)b, (__m512i)c, 0x96);
#else
    return a ^ (b ^ c);
#endif
}

INLINE words_t random_words(words_t *state) {
    words_t *a = state, *b = a + BLOCK_VECTORS, *c = b + BLOCK_VECTORS, *d = c + BLOCK_VECTORS;
    words_t bits = *a + *d, next_d = *d ^ *b, shifted = *b << 9;
    *b = xor_of_three(*b, *c, *a), *c = xor_of_three(*c, *a, shifted), *a ^= next_d, *d = next_d << 11 | next_d >> 21;
    return bits;
}

/* Odd multiples of 2^-24 in (0, 1), from the low 23 bits of each word. */
INLINE lanes_t as_uniform(words_t bits) { return (lanes_t)((bits & 0x007FFFFFu) | 0x3F800000u) - (1 - 0x1p-24f); }

/* Gives a word a second use. The two uniform numbers have no bit in common among their leading 16, so each is exactly
 * uniform, and a joint probability is off by less than 2^-16. */
INLINE words_t swap_halves(words_t bits) { return bits << 16 | bits >> 16; }

/* Standard logistic variates. Their log is good to 1e-5, which moves a probability by less than 3e-6. */
INLINE lanes_t as_logistic(words_t bits) {
    lanes_t u = __builtin_convertvector((ints_t)(bits >> 8 | 1), lanes_t);
    lanes_t whole, z = split_exponent(u / (16777216.0f - u), &whole), z2 = z * z;
    lanes_t low = (whole + z * 0.999918878f) + z2 * (z * 0.337345152f - 0.499233562f);
    return low + z2 * z2 * (z * 0.175130939f - 0.273499008f);
}
