"""Dynamics of the stochastic-policy task. The state is the number of the good action that is due."""

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.state cimport State
from ebrl.tasks.simulator cimport Simulator, Slot


cdef class StochasticSimulator(Simulator):
    cdef int* good
    cdef int states

    def __init__(self, task, keys):
        super().__init__(task.interface(), 1, keys, task.step_limit)
        self.states = len(task.good())
        self.good = self.memory.ints(self.states * self.signals.groups)
        from_array(task.good(), self.good, self.states * self.signals.groups, "i")

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        slot.state[0] = 0
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        cdef int i, bits = self.signals.groups, due = <int>slot.state[0]
        cdef bint match = True
        for i in range(bits):
            match &= slot.action[i] == self.good[due * bits + i]
        slot.reward = 10 * match
        slot.state[0] = (due + match) % self.states
        return 0

    def keep(self, int run, State state not None):
        goes_on = super().keep(run, state)
        if not 0 <= self.slots[run].state[0] < self.states:  # the base checks only what is observed
            raise ValueError("the saved state is not one of this task's")
        return goes_on

    cdef void observe(self, Slot* slot) noexcept nogil:
        slot.observation.count = 0
