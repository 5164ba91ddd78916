# Random streams: xoshiro256++ seeded through splitmix64 (both by Blackman and Vigna).
from libc.stdint cimport uint64_t


cdef struct Random:
    uint64_t a, b, c, d


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    x += 0x9E3779B97F4A7C15ULL
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline void seed_random(Random* rng, uint64_t key) noexcept nogil:
    rng.a = scramble(key)
    rng.b = scramble(rng.a)
    rng.c = scramble(rng.b)
    rng.d = scramble(rng.c)


cdef inline uint64_t random_bits(Random* rng) noexcept nogil:
    cdef uint64_t x = rng.a + rng.d
    cdef uint64_t bits = (x << 23 | x >> 41) + rng.a
    cdef uint64_t shifted = rng.b << 17
    rng.c ^= rng.a
    rng.d ^= rng.b
    rng.b ^= rng.c
    rng.a ^= rng.d
    rng.c ^= shifted
    rng.d = rng.d << 45 | rng.d >> 19
    return bits


cdef inline double uniform(Random* rng) noexcept nogil:
    """In [0, 1)."""
    return <long long>(random_bits(rng) >> 11) * (1.0 / 9007199254740992.0)


cdef inline int below(Random* rng, int n) noexcept nogil:
    """One of 0 .. n - 1."""
    return <int>((random_bits(rng) >> 32) * <uint64_t>n >> 32)


cdef inline int categorical(Random* rng, const double* probabilities, int n) noexcept nogil:
    """In range whatever the probabilities hold, and without a branch that depends on the draw."""
    cdef double u = uniform(rng), cumulative = 0
    cdef int k, choice = 0
    for k in range(n - 1):
        cumulative += probabilities[k]
        choice += u >= cumulative
    return choice
