"""The free energy (eq. 3) of every joint action, for exact sampling.

An action is split into a head and a tail, so that hidden unit j sees x = head[j] + tail[j], and

    -F(s, a) = b_a'a + sum_j softplus(x_j) + terms that do not depend on a.

The sum is taken over one block of 16 hidden units at a time. Tables are built with a unit in each lane, and summed
with an action in each. With only a few hidden units most of those lanes would idle, so actions fill them throughout.
"""

from ebrl.kernels.lanes cimport (
    BLOCK,
    LANES,
    Product,
    bits_above,
    empty_product,
    exp_in_range,
    exp_lanes,
    four_block_sums,
    four_floats,
    gather,
    log_of_exponent,
    maximum,
    minimum,
    minus_abs,
    multiply_by,
    outer_fours,
    transpose,
)
from ebrl.kernels.signals cimport Group
from ebrl.policies.compiled cimport MOST_RUNS
from ebrl.policies.heess.action_tables cimport FEW, Part, group_of, three_of_four, unit_of
from ebrl.policies.heess.visits cimport Visit
from ebrl.policies.heess.weights cimport Weights

cdef extern from *:
    """
    #define FARTHEST 86.0f /* exponentials of this and of its negative fit single precision */
    #define SILENT 16.0f   /* below minus this, softplus is 0 to single precision */
    """
    const float FARTHEST, SILENT


cdef enum Method:
    BY_RAMPS, BY_PRODUCTS, BY_PAIRS, BY_FOURS


cdef struct Block:
    # Up to 16 hidden units.
    int units
    const lanes* field
    const float* weights  # from the first action unit
    size_t stride


cdef inline Block block_of(const Visit* visit, int first, int hidden, int stride) noexcept nogil:
    return Block(min(BLOCK, hidden - first), <lanes*>(visit.field + first), visit.theta.action_rows + first, stride)


cdef inline const lanes* weights_from(Block block, size_t unit) noexcept nogil:
    return <const lanes*>(block.weights + unit * block.stride)


cdef inline lanes sum_up(Part part, int first, const float* values, int units) noexcept nogil:
    """Of one value for each action unit, the sum over those that are on, in each of the actions from `first`."""
    cdef int g
    cdef lanes sums = splat(0)
    for g in range(part.groups):
        sums = sums + gather(values, units + 1, part.units + g * part.room + first)
    return sums


cdef inline void start_with_biases(Split split, Tables* tables, const float* biases) noexcept nogil:
    cdef int i
    cdef lanes* heads = <lanes*>tables.head_logits
    for i in range(split.head.room // LANES):
        heads[i] = sum_up(split.head, i * LANES, biases, split.units) + (<lanes*>split.padding)[i]
    for i in range((split.tail.count + LANES - 1) // LANES):
        (<lanes*>tables.tail_logits)[i] = sum_up(split.tail, i * LANES, biases, split.units)
    for i in range(split.rows * BLOCK_VECTORS):
        (<lanes*>tables.logits)[i] = splat(0)


cdef inline void tabulate_heads(
    Part head, int first, const float* rows, size_t stride, bint as_odds, lanes* by_unit
) noexcept nogil:
    """Adds the rows of each of 16 heads, or multiplies them, and turns the results so that each head has a lane."""
    cdef int g, i, v
    cdef lanes row
    cdef lanes[BLOCK * BLOCK_VECTORS] by_head
    cdef lanes[BLOCK] joined
    for v in range(BLOCK_VECTORS):
        for i in range(BLOCK):
            joined[i] = (<const lanes*>(rows + unit_of(head, 0, first + i) * stride))[v]
        for g in range(1, head.groups):
            for i in range(BLOCK):
                row = (<const lanes*>(rows + unit_of(head, g, first + i) * stride))[v]
                joined[i] = joined[i] * row if as_odds else joined[i] + row
        for i in range(BLOCK):
            by_head[i * BLOCK_VECTORS + v] = joined[i]
    transpose(by_head, by_unit)


cdef inline lanes sum_tail(Part tail, int t, Block block, int v) noexcept nogil:
    cdef int g
    cdef lanes x = weights_from(block, unit_of(tail, 0, t))[v]
    for g in range(1, tail.groups):
        x = x + weights_from(block, unit_of(tail, g, t))[v]
    return x


cdef inline lanes* odds_of(Tables* tables, int unit) noexcept nogil:
    return <lanes*>tables.odds + unit * BLOCK_VECTORS


cdef inline lanes centre_heads(
    Split split, Tables* tables, Block block, int v, lanes* centre, lanes* high
) noexcept nogil:
    """Writes the head's weights, each group's about its own middle. `centre` is the sum of those middles, and `high`
    bounds head - centre from above. Returns a bound on its size.
    """
    cdef int g, k
    cdef Group group
    cdef lanes least, most, middle, low = splat(-0.0)
    centre[0] = high[0] = splat(-0.0)
    for g in range(split.head.groups):
        group = group_of(split, g)
        least = most = weights_from(block, group.first_unit)[v]
        for k in range(1, group.choices - group.binary):
            least = minimum(least, weights_from(block, group.first_unit + k)[v])
            most = maximum(most, weights_from(block, group.first_unit + k)[v])
        if group.binary:
            middle, least, most = splat(0), minimum(least, splat(0)), maximum(most, splat(0))
        else:
            middle = splat(0.5) * (least + most)
        for k in range(group.choices - group.binary):
            odds_of(tables, group.first_unit + k)[v] = weights_from(block, group.first_unit + k)[v] - middle
        centre[0], low, high[0] = centre[0] + middle, low + (middle - least), high[0] + (most - middle)
    return maximum(high[0], low)


cdef inline lanes centre_tails(Part tail, Tables* tables, Block block, int v, lanes centre, lanes high) noexcept nogil:
    """Writes -tail - field - centre, and returns its largest value.

    A tail so low that it silences its unit under every head is raised to where it just does.
    """
    cdef int t
    cdef lanes* exponents = <lanes*>tables.tail_fields + v
    cdef lanes offset = -block.field[v] - centre, limit = high + splat(SILENT), largest = splat(0)
    for t in range(tail.count):
        exponents[t * BLOCK_VECTORS] = minimum(offset - sum_tail(tail, t, block, v), limit)
        largest = maximum(largest, exponents[t * BLOCK_VECTORS])
    return largest


cdef inline Method prepare_block(Split split, Tables* tables, Block block) noexcept nogil:
    """Returns the quickest method under which the block's numbers stay in range, and writes its exponents."""
    cdef int v
    cdef lanes centre, high, reach = splat(0)
    if not split.tail.groups:
        return BY_RAMPS
    for v in range(BLOCK_VECTORS):
        reach = maximum(centre_heads(split, tables, block, v, &centre, &high), reach)
        reach = maximum(centre_tails(split.tail, tables, block, v, centre, high), reach)
    if block.units == BLOCK and not bits_above(reach, splat(FARTHEST / 4 - 1)):
        return BY_FOURS
    if block.units == BLOCK and not bits_above(reach, splat(FARTHEST / 2 - 1)):
        return BY_PAIRS
    return BY_RAMPS if bits_above(reach, splat(FARTHEST - SILENT)) else BY_PRODUCTS


cdef inline void add_tails(Part tail, Tables* tables) noexcept nogil:
    cdef int i
    for i in range((tail.count + 3) // 4):
        (<four_floats*>tables.tail_logits)[i] -= four_block_sums(<lanes*>(tables.tail_fields + 4 * i * BLOCK))


cdef inline void exponentiate_block(Split split, Tables* tables) noexcept nogil:
    cdef int v
    cdef lanes* odds = <lanes*>tables.odds
    cdef lanes* tails = <lanes*>tables.tail_fields
    for v in range(split.tail.count * BLOCK_VECTORS):
        tails[v] = exp_lanes(tails[v])
    for v in range(group_of(split, split.tail.first_group).first_unit * BLOCK_VECTORS):
        odds[v] = exp_in_range(odds[v])


cdef inline void multiply_out(
    Product* products, int tails, const lanes* head, const float* tail, int tail_step, int unit_step, int units,
    int at_once,
) noexcept nogil:
    """The products of head + tail over the units, for a few tails side by side so that none waits for itself.

    The product of `at_once` units' factors must be in range.
    """
    cdef int i, j, k, t
    cdef lanes factor
    for t in range(tails):
        products[t] = empty_product(units // at_once)
    for i in range(units // at_once):
        for t in range(tails):
            factor = splat(1)
            for k in range(at_once):
                j = i * at_once + k
                factor *= head[j * BLOCK_VECTORS] + splat(tail[t * tail_step + j * unit_step])
            multiply_by(&products[t], factor)


cdef inline void add_by_products(Split split, Tables* tables, int units, int at_once) noexcept nogil:
    """softplus(head + tail + field) = tail + log(exp(head - centre) + exp(-tail - field - centre)) + a constant.

    This needs exponentials only of the head's weights and of the tails.
    """
    cdef int first, i, t, v, at, tails = 4 if split.tail.in_fours else 1
    cdef lanes[BLOCK * BLOCK_VECTORS] by_unit
    cdef lanes* logits = <lanes*>tables.logits
    cdef lanes* factors = <lanes*>tables.weights
    cdef const float* fields = tables.tail_fields
    cdef Product[4] products
    for first in range(0, split.head.room, 16):
        if split.head.in_fours:
            outer_fours(odds_of(tables, 0), odds_of(tables, 4), by_unit)
        else:
            tabulate_heads(split.head, first, tables.odds, BLOCK, True, by_unit)
        for i in range(split.tail.count // tails):
            for v in range(BLOCK_VECTORS):
                multiply_out(products, tails, by_unit + v, fields + i * tails * BLOCK, BLOCK, 1, units, at_once)
                for t in range(tails):
                    at = t * BLOCK_VECTORS + v
                    logits[at], factors[at] = logits[at] + log_of_exponent(products[t]), products[t].mantissa
            logits, factors = logits + tails * BLOCK_VECTORS, factors + tails * BLOCK_VECTORS


cdef void add_by_ramps(Split split, Tables* tables, Block block) noexcept nogil:
    """softplus(x) = max(x, 0) + log(1 + exp(-|x|)): an exponential per unit and action, safe for any weights."""
    cdef int first, j, t, v
    cdef lanes[BLOCK * BLOCK_VECTORS] by_unit
    cdef lanes* logits = <lanes*>tables.logits
    cdef lanes* factors = <lanes*>tables.weights
    cdef lanes x, ramps, product
    for t in range(split.tail.count):
        for v in range(BLOCK_VECTORS):
            x = sum_tail(split.tail, t, block, v) if split.tail.groups else splat(0)
            (<lanes*>tables.tail_fields)[t * BLOCK_VECTORS + v] = block.field[v] + x
    for first in range(0, split.head.room, 16):
        tabulate_heads(split.head, first, block.weights, block.stride, False, by_unit)
        for t in range(split.tail.count):
            for v in range(BLOCK_VECTORS):
                ramps, product = splat(0), splat(1)
                for j in range(block.units):
                    x = by_unit[j * BLOCK_VECTORS + v] + splat(tables.tail_fields[t * BLOCK + j])
                    ramps, product = ramps + maximum(x, splat(0)), product * (splat(1) + exp_lanes(minus_abs(x)))
                logits[v], factors[v] = logits[v] + ramps, product
            logits, factors = logits + BLOCK_VECTORS, factors + BLOCK_VECTORS


cdef inline void add_blocks(
    Split split, Tables** tables, Visit** visits, int runs, int hidden, int stride
) noexcept nogil:
    """Adds each unit's softplus to the logits, except for the log of a factor below 2^16, which stays in `weights`."""
    cdef Method[MOST_RUNS] methods
    cdef int first, run, units
    for first in range(0, stride, 16):
        units = min(BLOCK, hidden - first)
        for run in range(runs):
            if first:
                absorb_factors(tables[run], split.rows)
            else:
                start_with_biases(split, tables[run], visits[run].theta.action_bias)
            methods[run] = prepare_block(split, tables[run], block_of(visits[run], first, hidden, stride))
        for run in range(runs):
            if methods[run] != BY_RAMPS:
                add_tails(split.tail, tables[run])
        for run in range(runs):
            if methods[run] != BY_RAMPS:
                exponentiate_block(split, tables[run])
        for run in range(runs):
            if methods[run] == BY_FOURS:
                add_by_products(split, tables[run], BLOCK, 4)
            elif methods[run] == BY_PAIRS:
                add_by_products(split, tables[run], BLOCK, 2)
            elif methods[run] == BY_PRODUCTS:
                add_by_products(split, tables[run], units, 1)
            else:
                add_by_ramps(split, tables[run], block_of(visits[run], first, hidden, stride))


cdef void add_any_blocks(const Split* split, Tables** tables, Visit** visits, int runs) noexcept nogil:
    add_blocks(split[0], tables, visits, runs, visits[0].theta.hidden, visits[0].theta.stride)


cdef inline bint prepare_few(Split split, Tables* tables, const Visit* visit, int units) noexcept nogil:
    """`prepare_block` with the centre at 0, for under 16 action units. Returns whether the heads are in range."""
    cdef int first, i, j, v, tails = split.tail.room
    cdef const Weights* theta = visit.theta
    cdef lanes[BLOCK * BLOCK_VECTORS] rows, columns
    cdef lanes* heads = <lanes*>tables.head_fields
    cdef lanes x, lowest = splat(0)
    start_with_biases(split, tables, theta.action_bias)
    for i in range(BLOCK):
        for v in range(BLOCK_VECTORS):
            rows[i * BLOCK_VECTORS + v] = (<lanes*>theta.action_rows)[min(i, split.units) * BLOCK_VECTORS + v]
    transpose(rows, columns)
    for first in range(0, split.head.room, 16):
        for i in range(units * BLOCK_VECTORS):
            j, v = i // BLOCK_VECTORS, i % BLOCK_VECTORS
            x = sum_up(split.head, first + v * LANES, <float*>columns + j * BLOCK, BLOCK - 1)
            heads[i], lowest = exp_in_range(x), minimum(lowest, minus_abs(x))
        heads += units * BLOCK_VECTORS

    for i in range((split.tail.count + LANES - 1) // LANES):
        for j in range(units):
            x = sum_up(split.tail, i * LANES, <float*>columns + j * BLOCK, BLOCK - 1)
            x = maximum(x, splat(-FARTHEST - visit.field[j]))
            (<lanes*>(tables.tail_fields + j * tails))[i] = exp_lanes(
                minimum(-x - splat(visit.field[j]), splat(FARTHEST))
            )
            (<lanes*>tables.tail_logits)[i] = (<lanes*>tables.tail_logits)[i] + x
    return not bits_above(splat(SILENT - FARTHEST), lowest)


cdef inline void multiply_few(Split split, Tables* tables, int units) noexcept nogil:
    cdef int i, t, v
    cdef const lanes* heads
    cdef lanes* logits = <lanes*>tables.logits
    cdef lanes* factors = <lanes*>tables.weights
    cdef Product product
    for i in range(split.head.room // BLOCK):
        heads = <lanes*>(tables.head_fields + i * units * BLOCK)
        for t in range(split.tail.count):
            for v in range(BLOCK_VECTORS):
                multiply_out(&product, 1, heads + v, tables.tail_fields + t, 0, split.tail.room, units, 1)
                logits[v], factors[v] = log_of_exponent(product), product.mantissa
            logits, factors = logits + BLOCK_VECTORS, factors + BLOCK_VECTORS


cdef inline void add_few(const Split* split, Tables** tables, Visit** visits, int runs, int units) noexcept nogil:
    cdef bint[MOST_RUNS] is_in_range
    cdef int run
    for run in range(runs):
        is_in_range[run] = prepare_few(split[0], tables[run], visits[run], units)
    for run in range(runs):
        if is_in_range[run]:
            multiply_few(split[0], tables[run], units)
        else:
            add_any_blocks(split, tables + run, visits + run, 1)


cdef void tabulate_free_energies(const Split* split, Tables** tables, const Visits* visits) noexcept nogil:
    """Leaves -F at each conditioned visit as `logits + head_logits + tail_logits + log(weights)`, up to a constant."""
    cdef Visit** each = <Visit**>visits.of
    cdef int hidden = each[0].theta.hidden
    if hidden == BLOCK and split.is_three_of_four:
        add_blocks(three_of_four(split[0]), tables, each, visits.runs, BLOCK, BLOCK)
    elif hidden > FEW or split.units >= BLOCK:
        add_any_blocks(split, tables, each, visits.runs)
    elif hidden == 1:  # with constants, the compiler leaves out most of the transposition
        add_few(split, tables, each, visits.runs, 1)
    elif hidden == 2:
        add_few(split, tables, each, visits.runs, 2)
    elif hidden == 3:
        add_few(split, tables, each, visits.runs, 3)
    else:
        add_few(split, tables, each, visits.runs, 4)
