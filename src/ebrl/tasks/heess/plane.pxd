# Geometry in the plane, with one point in each SIMD lane.
from ebrl.kernels.reals cimport (
    broadcast,
    if_above,
    if_at_least,
    larger,
    real,
    reals,
    root,
    smaller,
    to_single_precision,
)


cdef extern from *:
    """
    /* Added to a squared length, it makes the unit vector of 0 come out as 0. */
    #define TINY ((real_t)(REAL_BITS == 32 ? 1e-20 : 1e-200))
    """
    const real TINY


cdef struct Vector:
    reals x, y


cdef inline Vector plus(Vector a, Vector b) noexcept nogil:
    return Vector(a.x + b.x, a.y + b.y)


cdef inline Vector minus(Vector a, Vector b) noexcept nogil:
    return Vector(a.x - b.x, a.y - b.y)


cdef inline Vector times(reals k, Vector a) noexcept nogil:
    return Vector(k * a.x, k * a.y)


cdef inline Vector turned_right(Vector a) noexcept nogil:
    return Vector(a.y, -a.x)


cdef inline reals dot(Vector a, Vector b) noexcept nogil:
    return a.x * b.x + a.y * b.y


cdef inline reals cross(Vector a, Vector b) noexcept nogil:
    return a.x * b.y - a.y * b.x


cdef inline reals length_of(Vector a) noexcept nogil:
    return root(dot(a, a) + TINY)


cdef inline reals squared_distance(Vector point, Vector a, Vector b) noexcept nogil:
    """From a point to the segment from a to b."""
    cdef Vector along = minus(b, a), offset = minus(point, a)
    cdef reals share = dot(offset, along) / (dot(along, along) + broadcast(TINY))
    offset = minus(offset, times(smaller(larger(share, broadcast(0)), broadcast(1)), along))
    return dot(offset, offset)


cdef inline reals crossing(Vector point, Vector a, Vector b) noexcept nogil:
    """The edge's part in the winding number about the point. The original rounds corners to single precision."""
    a = Vector(to_single_precision(a.x), to_single_precision(a.y))
    b = Vector(to_single_precision(b.x), to_single_precision(b.y))
    cdef reals upward = if_at_least(point.y, a.y, broadcast(1)) - if_at_least(point.y, b.y, broadcast(1))
    return if_above(upward * cross(minus(b, a), minus(point, a)), broadcast(0), upward)
