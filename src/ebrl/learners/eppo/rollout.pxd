from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.policies.eppo.encoder cimport Encoder, Inputs


cdef enum:
    MINIBATCH = 128


cdef enum Ending:
    GOES_ON, TRUNCATED, TERMINATED


cdef class Rollout:
    cdef Memory memory
    cdef Encoder encoder
    cdef Py_ssize_t groups, values
    cdef int capacity, count

    # Of each step. The inputs have one more row, for the state in which the round ends.
    cdef Inputs inputs
    cdef unsigned char* legal
    cdef int* actions
    cdef double* log_probability
    cdef double* reward
    cdef Ending* ending
    cdef double* value
    cdef double* next_value  # 0 at termination
    cdef double* advantage
    cdef double* target  # of the critic
    cdef int* order  # of the present pass

    # Of the whole run
    cdef long long episodes, elapsed, longest_episode, soonest_termination

    cdef Inputs state(self, int t) noexcept nogil
    cdef void record_choice(self, const int* action, const unsigned char* legal, float log_probability) noexcept nogil
    cdef void record_outcome(self, double reward, Ending ending) noexcept nogil
    cdef void restart(self) noexcept nogil
    cdef void shuffle(self, Random* rng) noexcept nogil
    cdef void gather(self, const int* steps, int count, Inputs target) noexcept nogil


cdef struct Moments:
    double mean, variance


cdef inline Moments moments(const double* x, int count) noexcept nogil:
    """Taken about the first entry, so that those of equal entries are exact."""
    cdef double mean = 0, variance = 0
    cdef int t
    for t in range(count):
        mean += x[t] - x[0]
    mean = x[0] + mean / count
    for t in range(count):
        variance += (x[t] - mean) * (x[t] - mean)
    return Moments(mean, variance / count)
