"""Dynamics of the blocker task. The state is three cells (7 * row + column, row 3 the end zone) and the gap."""

from libc.stdlib cimport abs

from ebrl.kernels.memory cimport from_array
from ebrl.kernels.random cimport below
from ebrl.kernels.state cimport State
from ebrl.tasks.simulator cimport Simulator, Slot, count_step

cdef enum:
    AGENTS = 3
    ONES = 5  # in an observation
    COLUMNS = 7
    CELLS = 28
    FRONT_ROW = 14  # its first cell
    END_ZONE = 21
    SCORED = 1 << COLUMNS  # a flag above those of the guarded columns

cdef int[4] ROW_STEP = [1, -1, 0, 0]  # up, down, right, left
cdef int[4] COLUMN_STEP = [0, 0, 1, -1]


cdef int neighbour(int cell, int move, int gap) noexcept nogil:
    """The cell that a move leads to if no agent is there. At an edge or a blocker, that is the same cell."""
    cdef int row = cell // COLUMNS + ROW_STEP[move], column = cell % COLUMNS + COLUMN_STEP[move]
    return COLUMNS * row + column if 0 <= column < COLUMNS and (0 <= row < 3 or (row == 3 and column == gap)) else cell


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


cdef inline void show(Slot* slot, const int* cell, int gap) noexcept nogil:
    cdef int* index = slot.observation.index
    index[0], index[1], index[2] = cell[0], CELLS + cell[1], 2 * CELLS + cell[2]
    # Is each blocker in its right-hand place? For `gap == 0` and `gap != 6`, the compiler would branch.
    index[3] = AGENTS * CELLS + (1 >> gap)
    index[4] = AGENTS * CELLS + 2 + (0b111111 >> gap & 1)


cdef inline void play(BlockerSimulator board, Slot* slot) noexcept nogil:
    """Moves the agents in turn and then the blockers, and shows the result."""
    cdef int[AGENTS] cell, to
    cdef double* state = slot.state
    cdef int agent, is_free, flags = 0, gap = <int>state[AGENTS]
    for agent in range(AGENTS):
        cell[agent] = <int>state[agent]
        to[agent] = board.neighbours[gap][cell[agent]][slot.action[agent]]
    for agent in range(AGENTS):
        is_free = (to[agent] != cell[(agent + 1) % AGENTS]) & (to[agent] != cell[(agent + 2) % AGENTS])
        cell[agent] += (to[agent] - cell[agent]) & -is_free
        state[agent] = cell[agent]
        flags |= board.flags[cell[agent]]
    gap = farthest_gap(cell, gap) if board.tracking and flags < SCORED else board.next_gaps[gap][flags]
    state[AGENTS], slot.terminated, slot.reward = gap, flags // SCORED, flags // SCORED * 2 - 1
    show(slot, cell, gap)


cdef class BlockerSimulator(Simulator):
    cdef double* starts
    cdef int start_count
    cdef bint tracking
    # Tables in place of branches, which random moves would make unpredictable
    cdef unsigned char[COLUMNS][CELLS][4] neighbours
    cdef unsigned char[CELLS] flags  # the column that an agent there guards, or SCORED
    cdef unsigned char[COLUMNS][2 * SCORED] next_gaps

    def __init__(self, task, keys):
        super().__init__(task.interface(), AGENTS + 1, keys, task.step_limit)
        cdef int i, k, gap, reach = 3 if task.rule == "adjacent" else 6
        self.tracking = task.rule == "farthest"
        for i in range(CELLS):
            self.flags[i] = SCORED if i >= END_ZONE else 1 << i - FRONT_ROW if i >= FRONT_ROW else 0
        for gap in range(COLUMNS):
            for i in range(4 * CELLS):
                self.neighbours[gap][i // 4][i % 4] = neighbour(i // 4, i % 4, gap)
            for i in range(2 * SCORED):
                self.next_gaps[gap][i] = nearest_gap(i, gap, reach) if i < SCORED else gap
        starts = task.starts()
        self.start_count = len(starts)
        self.starts = self.memory.doubles(starts.size)
        from_array(starts, self.starts, starts.size, "d")
        for i in range(self.size):
            self.slots[i].observation.count = ONES
            for k in range(ONES):
                self.slots[i].observation.value[k] = 1

    cdef int draw_start(self, Slot* slot) except -1 nogil:
        cdef int i, start = below(&slot.rng, self.start_count)
        for i in range(AGENTS + 1):
            slot.state[i] = self.starts[start * (AGENTS + 1) + i]
        return 0

    cdef int move(self, Slot* slot) except -1 nogil:
        play(self, slot)
        return 0

    cdef int advance(self, Slot** slots, int count) except -1 nogil:
        cdef int i
        for i in range(count):
            play(self, slots[i])
            count_step(slots[i], self.step_limit)
        return 0

    def keep(self, int run, State state not None):
        goes_on = super().keep(run, state)
        if not all([0 <= value < bound for value, bound in zip(self.state(run), [CELLS] * AGENTS + [COLUMNS])]):
            raise ValueError("the saved state is not one of this task's")  # it would index the tables
        return goes_on

    cdef void observe(self, Slot* slot) noexcept nogil:
        cdef int[AGENTS] cell = [<int>slot.state[0], <int>slot.state[1], <int>slot.state[2]]
        show(slot, cell, <int>slot.state[AGENTS] & 7)  # a damaged file's gap may be anything
