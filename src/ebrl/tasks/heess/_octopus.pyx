"""The octopus task around the arm's physics: starts and rewards."""

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.random cimport below
from ebrl.kernels.state cimport State
from ebrl.tasks.in_lanes cimport LaneSimulator
from ebrl.tasks.simulator cimport Slot


cdef class Arms:
    """As many arms as a vector has lanes. _octopus_physics.pyx fills this in, once for each precision."""

    cdef void load(self, int lane, const double* state, const int* action) noexcept nogil:
        pass

    cdef void store(self, int lane, double* state) noexcept nogil:
        pass

    cdef void step(self) noexcept nogil:
        pass


cdef class OctopusSimulator(LaneSimulator):
    cdef Arms arms
    cdef double* starts
    cdef double* turned  # by each run's base, in this episode
    cdef int start_count

    def __init__(self, task, keys, Arms arms not None):
        self.arms = arms
        super().__init__(task.interface(), self.arms.state_size, keys, task.step_limit, arms.lanes)
        starts = task.starts()
        self.start_count = len(starts)
        self.starts = self.memory.doubles(starts.size)
        from_array(starts, self.starts, starts.size, "d")
        self.turned = self.memory.doubles(self.size)

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        cdef int i, start = below(&slot.rng, self.start_count)
        for i in range(self.state_size):
            slot.state[i] = self.starts[start * self.state_size + i]
        self.turned[slot - self.slots] = 0
        return 0

    def keep(self, int run, State state not None):
        state.keep("turned", &self.turned[self.slot(run) - self.slots], 1, "d")
        return super().keep(run, state)

    cdef void move_together(self, Slot** slots, int count) noexcept nogil:
        cdef int lane
        cdef Slot* slot
        cdef double approach
        for lane in range(self.width):
            self.arms.load(lane, slots[lane].state, slots[lane].action)
        self.arms.step()
        for lane in range(count):
            slot, approach = slots[lane], self.arms.approach[lane]
            self.arms.store(lane, slot.state)
            slot.terminated = self.arms.is_hit[lane]
            slot.reward = 50 if slot.terminated else <int>(approach > 0) - <int>(approach < 0)
            self.turned[slot - self.slots] += self.arms.turn[lane]
            slot.trait = self.turned[slot - self.slots] > 0
