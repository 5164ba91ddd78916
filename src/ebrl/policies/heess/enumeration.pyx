"""Exact sampling from eq. 4: weighs every joint action by its free energy, and draws by those weights."""

from ebrl.kernels.lanes cimport (
    BLOCK,
    BLOCK_VECTORS,
    LANES,
    bits_above,
    count_bits,
    exp_lanes,
    lanes,
    largest_lane,
    maximum,
    ones_at,
    splat,
    sums_before,
)
from ebrl.kernels.random cimport random_bits
from ebrl.policies.compiled cimport MOST_RUNS
from ebrl.policies.heess.action_tables cimport Part, group_of, place_of, three_of_four, unit_of
from ebrl.policies.heess.free_energies cimport absorb_factors, tabulate_free_energies
from ebrl.policies.sparse cimport Sparse
from ebrl.spaces.allowed cimport nearest_allowed

cdef extern from *:
    """
    #define BELOW_ONE 0x1.fffffcp-54f /* times 53 random bits stays below 1, even after rounding */
    """
    const float BELOW_ONE


cdef void bar_actions(Split split, Tables* tables) noexcept nogil:
    cdef int joint
    for joint in range(split.head.count * split.tail.count):
        if not tables.allowed[joint]:
            tables.logits[place_of(split, joint)], tables.weights[place_of(split, joint)] = -1e37, 0


cdef inline float complete_logits(Split split, Tables* tables) noexcept nogil:
    """Returns the largest."""
    cdef int first, t, v
    cdef lanes* logits = <lanes*>tables.logits
    cdef lanes best = splat(-3e38)
    for first in range(0, split.head.room, 16):
        for t in range(split.tail.count):
            for v in range(BLOCK_VECTORS):
                logits[v] = logits[v] + ((<lanes*>(tables.head_logits + first))[v] + splat(tables.tail_logits[t]))
                best = maximum(logits[v], best)
            logits += BLOCK_VECTORS
    return largest_lane(best)


cdef inline void exponentiate(Split split, Tables* tables, float best) noexcept nogil:
    """Turns -F into unnormalised probabilities, and sums those down each column."""
    cdef int row, i, v
    cdef const lanes* logits = <lanes*>tables.logits
    cdef lanes* weights = <lanes*>tables.weights
    cdef lanes* column_sums = <lanes*>tables.column_sums
    cdef lanes sharpness = splat(1 / tables.temperature)
    cdef lanes[BLOCK_VECTORS] sums
    for v in range(BLOCK_VECTORS):
        sums[v] = splat(0)
    for row in range(split.rows):
        for v in range(BLOCK_VECTORS):
            i = row * BLOCK_VECTORS + v
            weights[i] = weights[i] * exp_lanes(sharpness * (logits[i] - splat(best)))
            sums[v] = column_sums[i] = sums[v] + weights[i]


cdef inline void sum_columns(Split split, Tables* tables) noexcept nogil:
    cdef int v
    cdef lanes[BLOCK_VECTORS] sums
    for v in range(BLOCK_VECTORS):
        sums[v] = (<lanes*>tables.column_sums)[(split.rows - 1) * BLOCK_VECTORS + v]
    tables.total = sums_before(sums)
    for v in range(BLOCK_VECTORS):
        (<lanes*>tables.before_column)[v] = sums[v]


cdef inline void weigh_each(Split split, Tables** tables, int runs) noexcept nogil:
    cdef float[MOST_RUNS] best
    cdef int run
    for run in range(runs):
        if tables[run].temperature != 1:  # otherwise the log would only be undone
            absorb_factors(tables[run], split.rows)
    for run in range(runs):
        if tables[run].allowed != NULL:
            bar_actions(split, tables[run])
        best[run] = complete_logits(split, tables[run])
    for run in range(runs):
        exponentiate(split, tables[run], best[run])
    for run in range(runs):
        sum_columns(split, tables[run])


cdef void weigh(const Split* split, Tables** tables, const Visits* visits) noexcept nogil:
    """Gives each action at each conditioned visit a weight in proportion to its probability."""
    tabulate_free_energies(split, tables, visits)
    if split.is_three_of_four:
        weigh_each(three_of_four(split[0]), tables, visits.runs)
    else:
        weigh_each(split[0], tables, visits.runs)


cdef inline void spell_out_part(Split split, Part part, int number, Sparse* action) noexcept nogil:
    """Of each group's entry, writes the half that varies."""
    cdef int g
    for g in range(part.groups):
        if group_of(split, part.first_group + g).binary:
            action.value[part.first_group + g] = unit_of(part, g, number) != split.units
        else:
            action.index[part.first_group + g] = unit_of(part, g, number)


cdef inline void spell_out(Split split, int head, int tail, Sparse* action) noexcept nogil:
    cdef int v
    if not split.head.in_fours and action.dense:
        for v in range(BLOCK_VECTORS):
            (<lanes*>action.value)[v] = ones_at((split.head.bits[head] | split.tail.bits[tail]) >> v * LANES)
    else:
        spell_out_part(split, split.head, head, action)
        spell_out_part(split, split.tail, tail, action)


cdef inline int find_column(const Tables* tables, float u) noexcept nogil:
    """Inverts the cumulative weights by counting, with no branch that depends on the draw."""
    cdef int v, columns = 0
    for v in range(BLOCK_VECTORS):
        columns += count_bits(bits_above((<lanes*>tables.before_column)[v], splat(u)))
    return (BLOCK - 1 - columns) & (BLOCK - 1)  # the weights of a diverged run may be anything


cdef inline void draw_within(Split split, const Tables* tables, int column, float u, Sparse* action) noexcept nogil:
    """Finds the row likewise, after bisection."""
    cdef int v, half, joint, row = 0, rows = split.rows, tails = split.tail.count
    u -= tables.before_column[column]
    while rows > 4:
        half = rows >> 1
        row += half * (u >= tables.column_sums[(row + half - 1) * BLOCK + column])
        rows -= half
    cdef const float* sums = tables.column_sums + row * BLOCK + column
    for v in range(rows - 1):
        row += u >= sums[v * BLOCK]
    if split.rows > tails:
        column, row = row // tails * BLOCK + column, row % tails
    if tables.allowed != NULL:
        joint = nearest_allowed(tables.allowed, split.head.count * tails, column * tails + row)
        column, row = joint // tails, joint % tails
    spell_out(split, column, row, action)


cdef inline void draw_each(Split split, Tables** tables, Random** rngs, const Visits* visits, int count) noexcept nogil:
    cdef int run, k
    cdef float[MOST_RUNS] u
    cdef int[MOST_RUNS] columns
    for k in range(count):
        for run in range(visits.runs):
            u[run] = <float><long long>(random_bits(rngs[run]) >> 11) * (BELOW_ONE * tables[run].total)
        for run in range(visits.runs):
            columns[run] = find_column(tables[run], u[run])
        for run in range(visits.runs):
            draw_within(split, tables[run], columns[run], u[run], &visits.of[run].units[k])


cdef void draw(const Split* split, Tables** tables, Random** rngs, const Visits* visits, int count) noexcept nogil:
    """Draws `count` actions at each visit that has just been weighed."""
    if split.is_three_of_four:
        draw_each(three_of_four(split[0]), tables, rngs, visits, count)
    else:
        draw_each(split[0], tables, rngs, visits, count)
