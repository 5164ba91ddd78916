# The behaviour policy b of the thesis's learners: Boltzmann or epsilon-greedy, and perhaps ever greedier.
from libc.math cimport M_E

from ebrl.kernels.elementary cimport logarithm
from ebrl.policies.lehnert.exploration cimport explore
from ebrl.policies.lehnert.features cimport Psi


cdef struct Behaviour:
    double temperature, epsilon, glie_visits
    double* visits  # by the first active feature: per state where features are one-hot, else all together


cdef inline void behave(const Behaviour* b, const Psi* psi, const double* q, int actions, double* p) noexcept nogil:
    """With `glie_visits`, epsilon falls as 1 / n(s) and the temperature as 1 / log n(s) (definition 8)."""
    cdef double temperature = b.temperature, epsilon = b.epsilon, experience
    if b.glie_visits and psi.count:
        experience = b.visits[psi.index[0]] / b.glie_visits
        temperature, epsilon = temperature / logarithm(M_E + experience), epsilon / (1 + experience)
    explore(q, actions, temperature, epsilon, p)


cdef inline void count_visit(Behaviour* b, const Psi* psi) noexcept nogil:
    if b.glie_visits and psi.count:
        b.visits[psi.index[0]] += 1
