# See sizes.h.
cdef extern from "sizes.h" nogil:
    ctypedef struct Form "form_t":
        int ones, entries

    ctypedef struct Sizes "sizes_t":
        int stride, span
        Form state, action

    void with_common_sizes "WITH_COMMON_SIZES"(Sizes sizes, ...)


cdef inline Sizes any_sizes(int stride) noexcept nogil:
    """Returns sizes that say nothing of the states and the actions."""
    return Sizes(stride, 0, Form(0, 0), Form(0, 0))


cdef inline int spans(Sizes sizes) noexcept nogil:
    return sizes.stride // sizes.span
