# See sizes.h.
cdef extern from "sizes.h" nogil:
    ctypedef struct Sizes "sizes_t":
        int stride, span, state_ones, action_ones

    void with_common_sizes "WITH_COMMON_SIZES"(Sizes sizes, ...)


cdef inline int spans(Sizes sizes) noexcept nogil:
    return sizes.stride // sizes.span
