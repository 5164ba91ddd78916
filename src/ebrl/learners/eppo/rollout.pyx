"""The steps of one round, kept until the learner has made its passes over them."""

from libc.string cimport memcpy

from ebrl.kernels.random cimport below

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

    cdef void end_episode(self) noexcept nogil:
        if not self.episodes:
            self.first_length = self.elapsed
        self.lengths_vary |= self.elapsed != self.first_length
        self.episodes += 1
        self.elapsed = 0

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
