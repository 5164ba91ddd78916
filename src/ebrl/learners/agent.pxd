from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation, Signals
from ebrl.policies.compiled cimport CompiledPolicy


cdef class Agent:
    cdef Memory memory
    cdef Signals signals
    cdef bint bootstrap_truncation, bootstrap_termination, bootstrap_reset
    cdef readonly bint diverged
    cdef Observation observation
    cdef int* action

    cdef int start(self, const Observation* observation, int* action) except -1 nogil
    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil


cdef class Player(Agent):
    cdef CompiledPolicy played
