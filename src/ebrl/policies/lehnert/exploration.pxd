# Action probabilities from action values (Lehnert, definitions 6 and 7).
from ebrl.kernels.elementary cimport exponentials


cdef inline double largest_value(const double* q, int n) noexcept nogil:
    cdef int k
    cdef double best = q[0]
    for k in range(1, n):
        best = max(best, q[k])
    return best


cdef inline void softmax(const double* q, int n, double temperature, double* p) noexcept nogil:
    """Eq. 2.25, which cannot overflow with the largest value taken off. Temperature 0 shares among the best."""
    cdef int k
    cdef double best = largest_value(q, n), total = 0, coldness = 1 / temperature if temperature > 0 else 0
    if temperature > 0:
        for k in range(n):
            p[k] = coldness * (q[k] - best)
        exponentials(p, n)
    else:
        for k in range(n):
            p[k] = q[k] == best
    for k in range(n):
        total += p[k]
    total = 1 / total
    for k in range(n):
        p[k] *= total


cdef inline void explore(const double* q, int n, double temperature, double epsilon, double* p) noexcept nogil:
    """At temperature 0 this is eq. 2.24, mended so that the greedy actions get their share of epsilon too."""
    cdef int k
    softmax(q, n, temperature, p)
    if epsilon > 0:
        for k in range(n):
            p[k] = (1 - epsilon) * p[k] + epsilon / n
