from ebrl.learners.team cimport TeamMember
from ebrl.policies.lehnert.linear cimport LinearPolicy, Place


cdef struct Rates:
    double alpha, beta, gamma
    double target_temperature  # 0 for an algorithm without a Boltzmann target
    double temperature, epsilon  # of the behaviour, which has only one of them
    double glie_visits  # 0 if the behaviour's exploration does not decay


cdef struct LinearRun:
    Rates rates
    double* theta
    double* w
    double* visits  # by the first active feature: per state where features are one-hot, else all together
    Place* now
    Place* next
    double taken, chance  # the joint action under way, and its probability under the behaviour


cdef class LinearAgent(TeamMember):
    cdef LinearPolicy model
    cdef LinearRun run
    cdef Place[2] places
