from cpython.ref cimport PyObject

from ebrl.kernels.signals cimport Observation
from ebrl.learners.agent cimport Agent
from ebrl.policies.compiled cimport MOST_RUNS


cdef struct Turn:
    # What one run's action led to, and where its next action goes.
    double reward
    const Observation* observation  # NULL for an ending of value 0
    int* action


cdef class Team:
    cdef readonly int width
    cdef int runs
    cdef PyObject* agents[MOST_RUNS]

    cdef void take(self, PyObject** agents, int runs) noexcept nogil
    cdef void release(self) noexcept nogil
    cdef int start(self, const Turn* turns, unsigned int starting) except -1 nogil
    cdef void foresee(self, const Turn* turns) noexcept nogil
    cdef int learn(self, const Turn* turns) except -1 nogil


cdef class TeamMember(Agent):
    cdef readonly object algorithm
    cdef Team alone

    cdef int team_up_alone(self) except -1 nogil
