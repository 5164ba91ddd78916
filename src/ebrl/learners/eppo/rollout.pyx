"""The steps of one round, kept until the learner has made its passes over them."""

from libc.limits cimport LLONG_MAX
from libc.string cimport memcpy

from ebrl.kernels.memory cimport from_array, to_array
from ebrl.kernels.random cimport below
from ebrl.kernels.state cimport State

cimport cython


def bytes_per_step(Encoder encoder not None, int groups, int values):
    return 4 * (encoder.numbers + encoder.variables + groups) + values + 64


@cython.final
cdef class Rollout:
    def __cinit__(self, Encoder encoder not None, Py_ssize_t groups, Py_ssize_t values, int capacity):
        cdef Memory memory = Memory()
        cdef Py_ssize_t n = capacity + 1
        self.memory, self.encoder, self.groups, self.values, self.capacity = memory, encoder, groups, values, capacity
        self.inputs, self.actions, self.order = encoder.allocate(n), memory.ints(n * groups), memory.ints(n)
        self.legal, self.ending = <unsigned char*>memory.zeros(n, values), <Ending*>memory.zeros(n, sizeof(Ending))
        self.log_probability, self.reward = memory.doubles(n), memory.doubles(n)
        self.value, self.next_value = memory.doubles(n), memory.doubles(n)
        self.advantage, self.target = memory.doubles(n), memory.doubles(n)
        self.soonest_termination = LLONG_MAX

    cdef Inputs state(self, int t) noexcept nogil:
        """Where step t begins. That of step `count` is the present state."""
        return self.encoder.row(self.inputs, t)

    cdef void record_choice(self, const int* action, const unsigned char* legal, float log_probability) noexcept nogil:
        """It counts only once it has an outcome: the choice in the last state of an episode never does."""
        memcpy(self.actions + self.count * self.groups, action, self.groups * sizeof(int))
        memcpy(self.legal + self.count * self.values, legal, self.values)
        self.log_probability[self.count] = log_probability

    cdef void record_outcome(self, double reward, Ending ending) noexcept nogil:
        self.reward[self.count], self.ending[self.count] = reward, ending
        self.count += 1
        self.elapsed += 1
        self.longest_episode = max(self.longest_episode, self.elapsed)
        if ending == TERMINATED:
            self.soonest_termination = min(self.soonest_termination, self.elapsed)

    cdef void restart(self) noexcept nogil:
        """An empty round that begins in the present state."""
        self.encoder.copy(self.state(self.count), self.state(0))
        self.count = 0

    cdef void shuffle(self, Random* rng) noexcept nogil:
        """Fisher and Yates's, inside out."""
        cdef int t, other
        for t in range(self.count):
            other = below(rng, t + 1)
            self.order[t] = self.order[other]
            self.order[other] = t

    cdef void gather(self, const int* steps, int count, Inputs target) noexcept nogil:
        cdef int i
        for i in range(count):
            self.encoder.copy(self.state(steps[i]), self.encoder.row(target, i))

    def keep(self, State state not None, choices):
        """The round so far, with the choice that awaits its outcome. `choices` has the size of each group."""
        cdef Py_ssize_t before = self.count + 1
        # A run that is resumed with a new length may have shorter rounds, and then drops the oldest steps.
        self.count = max(0, min(int(state.array("count", self.count)), self.capacity - 1))
        cdef Py_ssize_t rows = self.count + 1
        cdef Encoder encoder = self.encoder
        keep_rows(state, "numbers", self.inputs.numbers, before, rows, encoder.numbers, "f")
        keep_rows(state, "categories", self.inputs.categories, before, rows, encoder.variables, "i", encoder.categories)
        keep_rows(state, "legal", self.legal, before, rows, self.values, "B")
        keep_rows(state, "actions", self.actions, before, rows, self.groups, "i", choices)
        keep_rows(state, "log_probability", self.log_probability, before, rows, 1, "d")
        keep_rows(state, "reward", self.reward, before, rows, 1, "d")
        keep_rows(state, "ending", self.ending, before, rows, 1, "i")
        keep_rows(state, "next_value", self.next_value, before, rows, 1, "d")
        state.keep("episodes", &self.episodes, 1, "q")
        state.keep("elapsed", &self.elapsed, 1, "q")
        state.keep("longest_episode", &self.longest_episode, 1, "q")
        state.keep("soonest_termination", &self.soonest_termination, 1, "q")


cdef int keep_rows(
    State state, str name, void* values, Py_ssize_t before, Py_ssize_t rows, Py_ssize_t width, str dtype, bound=None
) except -1:
    """Saves `before` rows, or restores the last `rows`. Indices from a file are checked against `bound`."""
    kept = state.array(name, to_array(values, before * width, dtype).reshape(before, width))[-rows:]
    if bound is not None and not (kept.shape == (rows, width) and ((kept >= 0) & (kept < bound)).all()):
        raise ValueError(f"the saved state has damaged {name}")
    return from_array(kept, values, rows * width, dtype)
