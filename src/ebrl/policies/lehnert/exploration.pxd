# Action probabilities from action values (Lehnert, definitions 6 and 7), for the `runs` of a team or for one policy.
# An illegal action has the value minus infinity, and gets the probability 0.
from libc.math cimport INFINITY

from ebrl.kernels.numbers cimport at_least, equal, exponentiate, larger, mask, number, only, same


cdef inline number largest_value(const number* q, int n) noexcept nogil:
    cdef int k
    cdef number best = q[0]
    for k in range(1, n):
        best = larger(q[k], best)
    return best


cdef inline void normalise(number* p, int n) noexcept nogil:
    cdef int k
    cdef number total = p[0]
    for k in range(1, n):
        total += p[k]
    total = 1 / total
    for k in range(n):
        p[k] *= total


cdef inline void boltzmann(const number* q, int n, number coldness, int runs, number* p) noexcept nogil:
    """Eq. 2.25, with `coldness` = 1 / temperature. It cannot overflow with the largest value taken off."""
    cdef int k
    cdef number best = largest_value(q, n)
    for k in range(n):
        p[k] = coldness * (q[k] - best)
    exponentiate(p, n, runs)
    normalise(p, n)


cdef inline void greedy(const number* q, int n, number* p) noexcept nogil:
    """The best actions share the probability."""
    cdef int k
    cdef number best = largest_value(q, n)
    for k in range(n):
        p[k] = only(equal(q[k], best), same(1))
    normalise(p, n)


cdef inline mask is_legal(number q) noexcept nogil:
    return ~equal(q, same(-INFINITY))


cdef inline void spread_epsilon(const number* q, int n, number epsilon, number* p) noexcept nogil:
    """On a greedy p this is eq. 2.24, mended so that the greedy actions get their share of epsilon too."""
    cdef int k
    cdef number legal_actions = same(0)
    for k in range(n):
        legal_actions += only(is_legal(q[k]), same(1))
    for k in range(n):
        p[k] = (1 - epsilon) * p[k] + only(is_legal(q[k]), epsilon / legal_actions)


cdef inline number invert(const number* p, int n, number u) noexcept nogil:
    """Returns the action at which the cumulative probability passes u. It is in range whatever p holds."""
    cdef int k
    cdef number cumulative = same(0), action = same(0)
    for k in range(n - 1):
        cumulative += p[k]
        action += only(at_least(u, cumulative), same(1))
    return action
