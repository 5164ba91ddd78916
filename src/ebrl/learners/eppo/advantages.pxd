from ebrl.kernels.memory cimport Memory
from ebrl.learners.eppo.rollout cimport Rollout


cdef class Advantages:
    cdef Memory memory
    cdef Rollout rollout
    cdef double* advantage
    cdef double* later  # the part of each advantage that comes from the TD errors of later steps
    cdef double* novelty
    cdef double later_weight
    cdef double spread  # of recent rounds' advantages
    cdef double td_error  # the last round's root mean square
    cdef long long events  # steps so far whose reward or termination told something

    cdef void estimate(self, double gamma, double trace_decay) noexcept nogil
    cdef void weigh_later_errors(self, double signal_share) noexcept nogil
    cdef void standardise(self) noexcept nogil
    cdef void add_entropy(self, double bonus) noexcept nogil
    cdef void add_novelty(self, double bonus, double decay) noexcept nogil
