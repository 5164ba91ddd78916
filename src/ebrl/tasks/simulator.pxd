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
    double own_reward  # the environment's, where `is_reshaped` says that wrappers may have changed `reward`
    double trait  # a number that the task reports about each episode
    long long elapsed
    bint is_reshaped, started, terminated, truncated


cdef inline double reported_reward(const Slot* slot) noexcept nogil:
    """Learners learn from `reward`, but returns are the environment's own."""
    return slot.own_reward if slot.is_reshaped else slot.reward


cdef class Simulator:
    cdef Memory memory
    cdef Signals signals
    cdef readonly int size, state_size
    cdef int lanes  # how many slots are best moved at once
    cdef long long step_limit
    cdef Slot* slots
    cdef Random* episode_keys  # NULL, or a stream for each run, from which each of its episodes is seeded

    # What a task defines
    cdef int draw_start(self, Slot* slot) except -1 nogil
    cdef int move(self, Slot* slot) except -1 nogil
    cdef void observe(self, Slot* slot) noexcept nogil

    # What the training loop calls
    cdef int begin_episode(self, Slot* slot) except -1 nogil
    cdef int advance(self, Slot** slots, int count) except -1 nogil

    cdef Slot* slot(self, int run) except NULL


cdef inline void count_step(Slot* slot, long long step_limit) noexcept nogil:
    slot.elapsed += 1
    if slot.elapsed == step_limit and not slot.terminated:
        slot.truncated = True
