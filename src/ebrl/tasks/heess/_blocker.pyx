"""Dynamics of the blocker task. The state is three cells (7 * row + column, row 3 the end zone) and the gap."""

from libc.stdlib cimport abs

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.random cimport below
from ebrl.tasks.simulator cimport Simulator, Slot

cdef enum:
    AGENTS = 3
    COLUMNS = 7
    CELLS = 28
    FRONT_ROW = 14  # its first cell
    END_ZONE = 21

cdef int[4] ROW_STEP = [1, -1, 0, 0]  # up, down, right, left
cdef int[4] COLUMN_STEP = [0, 0, 1, -1]


cdef inline bint guarded(const int* cell, int column) noexcept nogil:
    """Whether an agent stands right below this column of the end zone."""
    cdef int front = FRONT_ROW + column
    return (cell[0] == front) | (cell[1] == front) | (cell[2] == front)


cdef int nearest_gap(const int* cell, int gap, int reach) noexcept nogil:
    """The nearest unguarded gap column within reach (the left one of two), or else the present one."""
    cdef int distance, column
    for distance in range(0, reach + 1, 3):
        for column in range(0, COLUMNS, 3):
            if abs(column - gap) == distance and not guarded(cell, column):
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
    cdef int start_count, reach
    cdef bint tracking

    def __init__(self, task, keys):
        super().__init__(task.interface(), AGENTS + 1, keys, task.step_limit)
        self.tracking, self.reach = task.rule == "farthest", 3 if task.rule == "adjacent" else 6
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
        cdef int agent, row, column, to, gap = <int>slot.state[AGENTS]
        cdef bint free
        for agent in range(AGENTS):
            cell[agent] = <int>slot.state[agent]
        for agent in range(AGENTS):
            row = cell[agent] // COLUMNS + ROW_STEP[slot.action[agent]]
            column = cell[agent] % COLUMNS + COLUMN_STEP[slot.action[agent]]
            to = COLUMNS * row + column
            # `&` and arithmetic, not `and` and `if`: random moves would defeat the branch predictor.
            free = (row >= 0) & (column >= 0) & (column < COLUMNS) & ((row < 3) | (to == END_ZONE + gap))
            free &= (to != cell[0]) & (to != cell[1]) & (to != cell[2])
            cell[agent] += free * (to - cell[agent])
            slot.state[agent] = cell[agent]
        slot.terminated = max(cell[0], cell[1], cell[2]) >= END_ZONE
        slot.reward = 1 if slot.terminated else -1
        if not slot.terminated:
            if self.tracking:
                slot.state[AGENTS] = farthest_gap(cell, gap)
            elif guarded(cell, gap):
                slot.state[AGENTS] = nearest_gap(cell, gap, self.reach)
        return 0

    cdef void observe(self, Slot* slot) noexcept nogil:
        cdef int i
        cdef int* index = slot.observation.index
        for i in range(AGENTS):
            index[i] = i * CELLS + <int>slot.state[i]
        index[3] = AGENTS * CELLS + (slot.state[AGENTS] == 0)  # is each blocker in its right-hand place?
        index[4] = AGENTS * CELLS + 2 + (slot.state[AGENTS] != 6)
        slot.observation.count = 5
        for i in range(5):
            slot.observation.value[i] = 1
