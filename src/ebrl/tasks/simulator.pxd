from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport Observation, Signals


cdef struct Slot:
    # One run's copy of the task.
    Random rng
    double* state
    Observation observation
    int* action
    double reward
    double trait  # a number that the task reports about each episode
    long long elapsed
    bint active, started, terminated, truncated


cdef class Simulator:
    cdef Memory memory
    cdef Signals signals
    cdef readonly int size, state_size
    cdef long long step_limit
    cdef Slot* slots

    # What a task defines
    cdef int draw_start(self, Slot* slot) except -1 nogil
    cdef int move(self, Slot* slot) except -1 nogil
    cdef int move_all(self) except -1 nogil
    cdef void observe(self, Slot* slot) noexcept nogil

    # What the training loop calls
    cdef int begin_episode(self, Slot* slot) except -1 nogil
    cdef int advance(self) except -1 nogil

    cdef Slot* slot(self, int run) except NULL
