"""What the binary was built from, and what this CPU can run. Always compiled as portable code."""

cdef extern from "build_facts.h":
    const char* SOURCE_DIGEST
    const char* RECIPE
    const char* LEVELS

cdef extern from *:
    """
    #if defined(__x86_64__)
    #define HAS(feature) __builtin_cpu_supports(feature)
    #else
    #define HAS(feature) 0
    #endif
    #define HAS_AVX2 (HAS("avx2") && HAS("bmi2"))
    #define HAS_AVX512 (HAS_AVX2 && HAS("avx512f") && HAS("avx512dq") && HAS("avx512bw") && HAS("avx512vl"))
    """
    bint HAS_AVX2, HAS_AVX512


def source_digest():
    return SOURCE_DIGEST.decode()


def recipe():
    """A digest of the compilers' versions and flags."""
    return RECIPE.decode()


def available_levels():
    """The SIMD levels that were built and that this CPU has, slowest first."""
    supported = {"baseline": True, "avx2": HAS_AVX2, "avx512": HAS_AVX512}
    return [level for level in supported if supported[level] and level in LEVELS.decode().split(";")]
