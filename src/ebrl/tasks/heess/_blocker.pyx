"""Dynamics of the blocker task. The state is three cells (7 * row + column, row 3 the end zone) and the gap."""

from libc.stdlib cimport abs

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.random cimport below
from ebrl.kernels.state cimport State
from ebrl.tasks.simulator cimport Simulator, Slot

cdef enum:
    AGENTS = 3
    COLUMNS = 7
    CELLS = 28
    FRONT_ROW = 14  # its first cell
    END_ZONE = 21
    GUARD_PATTERNS = 128

cdef int[4] ROW_STEP = [1, -1, 0, 0]  # up, down, right, left
cdef int[4] COLUMN_STEP = [0, 0, 1, -1]


cdef int neighbour(int cell, int move) noexcept nogil:
    """The cell that a move leads to on an empty board, which at its edge is the same cell."""
    cdef int row = cell // COLUMNS + ROW_STEP[move], column = cell % COLUMNS + COLUMN_STEP[move]
    return COLUMNS * row + column if 0 <= row <= 3 and 0 <= column < COLUMNS else cell


cdef int nearest_gap(int guarded, int gap, int reach) noexcept nogil:
    """The nearest unguarded gap column within reach (the left one of two), or else the present one.

    `guarded` has a bit for each column of the end zone that an agent stands right below.
    """
    cdef int distance, column
    for distance in range(0, reach + 1, 3):
        for column in range(0, COLUMNS, 3):
            if abs(column - gap) == distance and not guarded >> column & 1:
                return column
    return gap


cdef int farthest_gap(const int* cell, int gap) noexcept nogil:
    """The gap column that takes its nearest agent longest to reach; the present one wins a tie."""
    cdef int column, agent, steps, best = gap, most = -1
    for column in range(0, COLUMNS, 3):
        steps = CELLS
        for agent in range(AGENTS):
            steps = min(steps, 3 - cell[agent] // COLUMNS + abs(cell[agent] % COLUMNS - column))
        if steps > most or (steps == most and column == gap):
            best, most = column, steps
    return best


cdef class BlockerSimulator(Simulator):
    cdef double* starts
    cdef int start_count
    cdef bint tracking
    # Tables in place of branches, which random moves would make unpredictable
    cdef unsigned char[CELLS][4] neighbours
    cdef unsigned char[COLUMNS][GUARD_PATTERNS] next_gaps

    def __init__(self, task, keys):
        super().__init__(task.interface(), AGENTS + 1, keys, task.step_limit)
        cdef int i, j, reach = 3 if task.rule == "adjacent" else 6
        self.tracking = task.rule == "farthest"
        for i in range(CELLS):
            for j in range(4):
                self.neighbours[i][j] = neighbour(i, j)
        for i in range(COLUMNS):
            for j in range(GUARD_PATTERNS):
                self.next_gaps[i][j] = nearest_gap(j, i, reach)
        starts = task.starts()
        self.start_count = len(starts)
        self.starts = self.memory.doubles(starts.size)
        from_array(starts, self.starts, starts.size, "d")

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        cdef int i, start = below(&slot.rng, self.start_count)
        for i in range(AGENTS + 1):
            slot.state[i] = self.starts[start * (AGENTS + 1) + i]
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        cdef int[AGENTS] cell
        cdef int agent, to, gap = <int>slot.state[AGENTS]
        cdef unsigned int occupied = 0, blocked = ~(1U << gap) << END_ZONE  # a bit for each cell
        for agent in range(AGENTS):
            cell[agent] = <int>slot.state[agent]
            occupied |= 1U << cell[agent]
        for agent in range(AGENTS):
            to = self.neighbours[cell[agent]][slot.action[agent]]
            to += ((occupied | blocked) >> to & 1) * (cell[agent] - to)
            occupied ^= (1U << cell[agent]) ^ (1U << to)
            slot.state[agent] = cell[agent] = to
        slot.terminated = occupied >> END_ZONE != 0
        slot.reward = 2 * slot.terminated - 1
        if self.tracking:
            to = farthest_gap(cell, gap)
        else:
            to = self.next_gaps[gap][occupied >> FRONT_ROW & GUARD_PATTERNS - 1]
        slot.state[AGENTS] = to + slot.terminated * (gap - to)
        return 0

    def keep(self, int run, State state not None):
        goes_on = super().keep(run, state)
        if not all([0 <= value < bound for value, bound in zip(self.state(run), [CELLS] * AGENTS + [COLUMNS])]):
            raise ValueError("the saved state is not one of this task's")  # it would index the tables
        return goes_on

    cdef void observe(self, Slot* slot) noexcept nogil:
        cdef int i, gap = <int>slot.state[AGENTS]
        cdef int* index = slot.observation.index
        for i in range(AGENTS):
            index[i] = i * CELLS + <int>slot.state[i]
        index[3] = AGENTS * CELLS + (gap == 0)  # is each blocker in its right-hand place?
        index[4] = AGENTS * CELLS + 2 + (gap != 6)
        slot.observation.count = 5
        for i in range(5):
            slot.observation.value[i] = 1
