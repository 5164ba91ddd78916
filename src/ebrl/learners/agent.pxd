from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation, Signals


cdef class Agent:
    cdef Memory memory
    cdef Signals signals
    cdef bint bootstrap_truncation, bootstrap_termination, bootstrap_reset
    cdef readonly bint diverged
    cdef Observation observation
    cdef int* action
    cdef double error_squares, errors  # the sum and count of squared TD errors since they were last taken

    cdef int start(self, const Observation* observation, int* action) except -1 nogil
    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil
