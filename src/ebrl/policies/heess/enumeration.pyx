"""Exact sampling from eq. 4, by computing the free energy (eq. 3) of every joint action.

An action is split into a head and a tail, so that hidden unit j sees x = head[j] + tail[j], and

    -F(s, a) = b_a'a + sum_j softplus(x_j) + terms that do not depend on a.

The sum is taken over one block of 16 hidden units at a time. Tables are built with a unit in each lane, and summed
with an action in each. With only a few hidden units most of those lanes would idle, so actions fill them throughout.
"""

cimport cython

from ebrl.kernels.lanes cimport (
    BLOCK,
    BLOCK_VECTORS,
    LANES,
    Product,
    bits_above,
    count_bits,
    empty_product,
    exp_in_range,
    exp_lanes,
    gather,
    lanes,
    largest_lane,
    log_lanes,
    log_of_exponent,
    maximum,
    minimum,
    minus_abs,
    multiply_by,
    ones_at,
    splat,
    sums_before,
    total,
    transpose,
)
from ebrl.kernels.memory cimport padded, to_array
from ebrl.kernels.random cimport uniform
from ebrl.kernels.signals cimport Group, join_action

cdef float FARTHEST = 86  # exponentials of this and of its negative fit single precision
cdef float SILENT = 16  # below minus this, softplus is 0 to single precision

cdef enum:
    FEW = 4  # hidden units


cdef struct Block:
    # Up to 16 hidden units.
    int units
    const lanes* field
    const float* weights  # from the first action unit
    size_t stride


cdef inline const lanes* weights_from(Block block, size_t unit) noexcept nogil:
    return <const lanes*>(block.weights + unit * block.stride)


cdef inline lanes sum_up(const Part* part, int first, const float* values, int units) noexcept nogil:
    """Of one value for each action unit, the sum over those that are on, in each of the actions from `first`."""
    cdef int g
    cdef lanes sums = splat(0)
    for g in range(part.groups):
        sums = sums + gather(values, units + 1, part.units + g * part.room + first)
    return sums


cdef inline void start_with_biases(Enumerator e, Weights theta) noexcept nogil:
    cdef int i
    for i in range(e.head.room // LANES):
        (<lanes*>e.head.logits)[i] = sum_up(&e.head, i * LANES, theta.action_bias, theta.units) + (<lanes*>e.padding)[i]
    for i in range(e.tail.room // LANES):
        (<lanes*>e.tail.logits)[i] = sum_up(&e.tail, i * LANES, theta.action_bias, theta.units)
    for i in range(e.rows * BLOCK_VECTORS):
        (<lanes*>e.logits)[i] = splat(0)


cdef inline void tabulate_heads(
    const Part* head, int first, const float* rows, size_t stride, bint as_odds, lanes* by_unit
) noexcept nogil:
    """Adds the rows of each of 16 heads, or multiplies them, and turns the results so that each head has a lane."""
    cdef int _group, i, v
    cdef const int* units
    cdef lanes row
    cdef lanes[BLOCK * BLOCK_VECTORS] by_head
    cdef lanes[BLOCK] joined
    for v in range(BLOCK_VECTORS):
        units = head.units + first
        for i in range(BLOCK):
            joined[i] = (<const lanes*>(rows + units[i] * stride))[v]
        for _group in range(1, head.groups):
            units += head.room
            for i in range(BLOCK):
                row = (<const lanes*>(rows + units[i] * stride))[v]
                joined[i] = joined[i] * row if as_odds else joined[i] + row
        for i in range(BLOCK):
            by_head[i * BLOCK_VECTORS + v] = joined[i]
    transpose(by_head, by_unit)


cdef inline lanes sum_tail(const Part* tail, int t, Block block, int v) noexcept nogil:
    cdef int g
    cdef lanes x = weights_from(block, tail.units[t])[v]
    for g in range(1, tail.groups):
        x = x + weights_from(block, tail.units[g * tail.room + t])[v]
    return x


cdef inline lanes find_odds(Enumerator e, Block block, int v, lanes* centre, lanes* high) noexcept nogil:
    """Exponentiates the head's weights, each group's about its own centre. `high` bounds head - centre from above.

    Gives how far from 0 the exponents in `add_by_products` can be.
    """
    cdef int g, unit, first, last
    cdef lanes least, most, middle, low = splat(0)
    cdef lanes* odds = <lanes*>e.odds + v
    centre[0] = high[0] = splat(0)
    for g in range(e.head.groups):
        first = e.signals.group[g].first_unit
        least = most = weights_from(block, first)[v]
        if e.signals.group[g].binary:
            last, middle, least, most = first + 1, splat(0), minimum(least, splat(0)), maximum(most, splat(0))
        else:
            last = first + e.signals.group[g].choices
            for unit in range(first + 1, last):
                least, most = minimum(least, weights_from(block, unit)[v]), maximum(most, weights_from(block, unit)[v])
            middle = splat(0.5) * (least + most)
        for unit in range(first, last):
            odds[unit * BLOCK_VECTORS] = exp_in_range(weights_from(block, unit)[v] - middle)
        centre[0], low, high[0] = centre[0] + middle, low + (least - middle), high[0] + (most - middle)
    return maximum(high[0] + splat(SILENT), -low)


cdef inline Product multiply_out(
    const lanes* head, const float* tail, int step, int units, bint in_pairs
) noexcept nogil:
    """The product of head + tail over the units. Pairs halve the work, if their products are in range."""
    cdef int i, j, at_once = 2 if in_pairs else 1
    cdef lanes factor
    cdef Product factors = empty_product(units // at_once)
    for i in range(units // at_once):
        j = i * at_once
        factor = head[j * BLOCK_VECTORS] + splat(tail[j * step])
        if in_pairs:
            factor = factor * (head[(j + 1) * BLOCK_VECTORS] + splat(tail[(j + 1) * step]))
        multiply_by(&factors, factor)
    return factors


cdef inline void tabulate_tails(Enumerator e, Block block, const lanes* centre, const lanes* high) noexcept nogil:
    """A tail so low that it silences its unit under every head is raised to where it just does."""
    cdef int t, v
    cdef lanes[BLOCK_VECTORS] tail
    cdef lanes offset
    for t in range(e.tail.count):
        for v in range(BLOCK_VECTORS):
            offset = block.field[v] + centre[v]
            tail[v] = maximum(sum_tail(&e.tail, t, block, v), -(high[v] + splat(SILENT)) - offset)
            (<lanes*>e.tail_fields)[t * BLOCK_VECTORS + v] = exp_lanes(minimum(-offset - tail[v], splat(FARTHEST)))
        e.tail.logits[t] += total(tail, BLOCK_VECTORS)


cdef inline void add_by_products(Enumerator e, int units, bint in_pairs) noexcept nogil:
    """softplus(head + tail + field) = tail + log(exp(head - centre) + exp(-tail - field - centre)) + a constant.

    This needs exponentials only of the head's weights and of the tails.
    """
    cdef int first, t, v
    cdef lanes[BLOCK * BLOCK_VECTORS] by_unit
    cdef lanes* logits = <lanes*>e.logits
    cdef lanes* factors = <lanes*>e.weights
    cdef Product product
    for first in range(0, e.head.room, 16):
        tabulate_heads(&e.head, first, e.odds, BLOCK, True, by_unit)
        for t in range(e.tail.count):
            for v in range(BLOCK_VECTORS):
                product = multiply_out(by_unit + v, e.tail_fields + t * BLOCK, 1, units, in_pairs)
                logits[v], factors[v] = logits[v] + log_of_exponent(product), product.mantissa
            logits, factors = logits + BLOCK_VECTORS, factors + BLOCK_VECTORS


cdef inline void add_by_ramps(Enumerator e, Block block) noexcept nogil:
    """softplus(x) = max(x, 0) + log(1 + exp(-|x|)): an exponential per unit and action, safe for any weights."""
    cdef int first, j, t, v
    cdef lanes[BLOCK * BLOCK_VECTORS] by_unit
    cdef lanes* logits = <lanes*>e.logits
    cdef lanes* factors = <lanes*>e.weights
    cdef lanes x, ramps, product
    for t in range(e.tail.count):
        for v in range(BLOCK_VECTORS):
            x = sum_tail(&e.tail, t, block, v) if e.tail.groups else splat(0)
            (<lanes*>e.tail_fields)[t * BLOCK_VECTORS + v] = block.field[v] + x
    for first in range(0, e.head.room, 16):
        tabulate_heads(&e.head, first, block.weights, block.stride, False, by_unit)
        for t in range(e.tail.count):
            for v in range(BLOCK_VECTORS):
                ramps, product = splat(0), splat(1)
                for j in range(block.units):
                    x = by_unit[j * BLOCK_VECTORS + v] + splat(e.tail_fields[t * BLOCK + j])
                    ramps, product = ramps + maximum(x, splat(0)), product * (splat(1) + exp_lanes(minus_abs(x)))
                logits[v], factors[v] = logits[v] + ramps, product
            logits, factors = logits + BLOCK_VECTORS, factors + BLOCK_VECTORS


cdef inline void add_block(Enumerator e, Block block) noexcept nogil:
    """Adds the units' softplus to the logits, except for the log of a factor below 2^16, which stays in `weights`."""
    cdef int v
    cdef lanes[BLOCK_VECTORS] centre, high
    cdef lanes reach = splat(0)
    if e.tail.groups:
        for v in range(BLOCK_VECTORS):
            reach = maximum(find_odds(e, block, v, &centre[v], &high[v]), reach)
    if not e.tail.groups or bits_above(reach, splat(FARTHEST - SILENT)):
        add_by_ramps(e, block)
        return
    tabulate_tails(e, block, centre, high)
    if block.units < BLOCK:
        add_by_products(e, block.units, False)
    elif bits_above(reach, splat(FARTHEST / 2)):  # with constants, the compiler unrolls the loops
        add_by_products(e, BLOCK, False)
    else:
        add_by_products(e, BLOCK, True)


cdef inline bint add_few(Enumerator e, Weights theta, const float* field, int units) noexcept nogil:
    """`add_by_products` with the centre at 0, for under 16 action units. Does nothing if the head is out of range."""
    cdef int first, i, j, t, v, none = theta.units, tails = e.tail.room
    cdef lanes[BLOCK * BLOCK_VECTORS] rows, columns
    cdef lanes* heads = <lanes*>e.head_fields
    cdef lanes* logits = <lanes*>e.logits
    cdef lanes* factors = <lanes*>e.weights
    cdef lanes x, lowest = splat(0)
    cdef Product product
    for i in range(BLOCK):
        for v in range(BLOCK_VECTORS):
            rows[i * BLOCK_VECTORS + v] = (<lanes*>theta.action_rows)[min(i, none) * BLOCK_VECTORS + v]
    transpose(rows, columns)
    for first in range(0, e.head.room, 16):
        for i in range(units * BLOCK_VECTORS):
            j, v = i // BLOCK_VECTORS, i % BLOCK_VECTORS
            x = sum_up(&e.head, first + v * LANES, <float*>columns + j * BLOCK, BLOCK - 1)
            heads[i], lowest = exp_in_range(x), minimum(lowest, minus_abs(x))
        heads += units * BLOCK_VECTORS
    if bits_above(splat(SILENT - FARTHEST), lowest):
        return False

    for i in range(tails // LANES):
        for j in range(units):
            x = maximum(sum_up(&e.tail, i * LANES, <float*>columns + j * BLOCK, BLOCK - 1), splat(-FARTHEST - field[j]))
            (<lanes*>(e.tail_fields + j * tails))[i] = exp_lanes(minimum(-x - splat(field[j]), splat(FARTHEST)))
            (<lanes*>e.tail.logits)[i] = (<lanes*>e.tail.logits)[i] + x
    for i in range(e.head.room // BLOCK):
        heads = <lanes*>(e.head_fields + i * units * BLOCK)
        for t in range(e.tail.count):
            for v in range(BLOCK_VECTORS):
                product = multiply_out(heads + v, e.tail_fields + t, tails, units, False)
                logits[v], factors[v] = log_of_exponent(product), product.mantissa
            logits, factors = logits + BLOCK_VECTORS, factors + BLOCK_VECTORS
    return True


cdef bint try_few(Enumerator e, Weights theta, const float* field) noexcept nogil:
    if theta.hidden > FEW or theta.units >= BLOCK:
        return False
    elif theta.hidden == 1:  # with constants, the compiler leaves out most of the transposition
        return add_few(e, theta, field, 1)
    elif theta.hidden == 2:
        return add_few(e, theta, field, 2)
    elif theta.hidden == 3:
        return add_few(e, theta, field, 3)
    return add_few(e, theta, field, 4)


cdef inline void absorb_factors(Enumerator e) noexcept nogil:
    cdef int i
    cdef lanes* logits = <lanes*>e.logits
    cdef lanes* factors = <lanes*>e.weights
    for i in range(e.rows * BLOCK_VECTORS):
        logits[i], factors[i] = logits[i] + log_lanes(factors[i]), splat(1)


cdef inline void exponentiate(Enumerator e, float temperature) noexcept nogil:
    """Completes -F, turns it into unnormalised probabilities, and sums those for `draw`."""
    cdef int first, t, row, i, v, tails = e.tail.count
    cdef lanes* logits = <lanes*>e.logits
    cdef lanes* weights = <lanes*>e.weights
    cdef lanes* column_sums = <lanes*>e.column_sums
    cdef lanes best = splat(-3e38), sharpness = splat(1 / temperature)
    cdef lanes[BLOCK_VECTORS] sums
    for first in range(0, e.head.room, 16):
        for t in range(tails):
            for v in range(BLOCK_VECTORS):
                logits[v] = logits[v] + ((<lanes*>(e.head.logits + first))[v] + splat(e.tail.logits[t]))
                best = maximum(logits[v], best)
            logits += BLOCK_VECTORS
    best, logits = splat(largest_lane(best)), <lanes*>e.logits
    for v in range(BLOCK_VECTORS):
        sums[v] = splat(0)
    for row in range(e.rows):
        for v in range(BLOCK_VECTORS):
            i = row * BLOCK_VECTORS + v
            weights[i] = weights[i] * exp_lanes(sharpness * (logits[i] - best))
            sums[v] = column_sums[i] = sums[v] + weights[i]
    e.total = sums_before(sums)
    for v in range(BLOCK_VECTORS):
        (<lanes*>e.before_column)[v] = sums[v]


cdef inline void spell_out_part(Part part, int number, Signals signals, Sparse* action) noexcept nogil:
    """Of each group's entry, writes the half that varies."""
    cdef int g, unit
    for g in range(part.first_group, part.first_group + part.groups):
        unit = part.units[(g - part.first_group) * part.room + number]
        if signals.group[g].binary:
            action.value[g] = unit != signals.units
        else:
            action.index[g] = unit


cdef inline void spell_out(Enumerator e, int head, int tail, Sparse* action) noexcept nogil:
    cdef int v
    if action.dense:
        for v in range(BLOCK_VECTORS):
            (<lanes*>action.value)[v] = ones_at((e.head.bits[head] | e.tail.bits[tail]) >> v * LANES)
    else:
        spell_out_part(e.head, head, e.signals, action)
        spell_out_part(e.tail, tail, e.signals, action)


cdef Part new_part(Memory memory, Signals signals, int first, int last, int count) except *:
    cdef int g, number, rest, choice, unit, room = padded(count)
    cdef Part part = Part(first, last - first, count, room, memory.ints(room * (last - first)), NULL, NULL)
    cdef const Group* group
    part.bits, part.logits = memory.ints(room), memory.floats(room)
    for number in range(room):
        rest = min(number, count - 1)
        for g in range(last - 1, first - 1, -1):
            group = &signals.group[g]
            choice, rest = rest % group.choices, rest // group.choices
            unit = (group.first_unit if choice else signals.units) if group.binary else group.first_unit + choice
            part.units[(g - first) * room + number] = unit
            if group.binary and g < BLOCK:
                part.bits[number] |= choice << g
    return part


@cython.final
cdef class Enumerator:
    def __cinit__(self, Signals signals not None):
        self.memory, self.signals = Memory(), signals
        split, heads = 0, 1
        while split < signals.groups and (heads < BLOCK or heads * heads < signals.joint_actions):
            heads *= signals.group[split].choices
            split += 1
        self.head = new_part(self.memory, signals, 0, split, heads)
        self.tail = new_part(self.memory, signals, split, signals.groups, signals.joint_actions // heads)
        self.padding = self.memory.floats(self.head.room)
        for i in range(self.head.count, self.head.room):
            self.padding[i] = -1e37
        self.odds = self.memory.floats((signals.units + 1) * BLOCK)
        for i in range(BLOCK):
            self.odds[signals.units * BLOCK + i] = 1
        self.head_fields = self.memory.floats(self.head.room * FEW)
        self.tail_fields = self.memory.floats(self.tail.room * BLOCK)
        self.rows = self.tail.count * self.head.room // BLOCK
        self.logits, self.weights = self.memory.floats(self.rows * BLOCK), self.memory.floats(self.rows * BLOCK)
        self.column_sums, self.before_column = self.memory.floats(self.rows * BLOCK), self.memory.floats(BLOCK)

    cdef void weigh(self, Weights theta, const float* field, float temperature) noexcept nogil:
        cdef int first, units
        start_with_biases(self, theta)
        if not try_few(self, theta, field):
            for first in range(0, theta.stride, 16):
                if first:
                    absorb_factors(self)
                units = min(BLOCK, theta.hidden - first)
                add_block(self, Block(units, <const lanes*>(field + first), theta.action_rows + first, theta.stride))
        if temperature != 1:  # otherwise the log would only be undone
            absorb_factors(self)
        exponentiate(self, temperature)

    cdef void draw(self, Random* rng, int count, Sparse* actions) noexcept nogil:
        """Inverts the cumulative weights by counting and bisection, with no branch that depends on the draw."""
        cdef int k, v, column, row, half, rows, tails = self.tail.count
        cdef float u
        for k in range(count):
            u, column = <float>(0.9999999 * uniform(rng)) * self.total, BLOCK - 1
            for v in range(BLOCK_VECTORS):
                column -= count_bits(bits_above((<lanes*>self.before_column)[v], splat(u)))
            column = max(column, 0)  # the weights of a diverged run may be anything
            u -= self.before_column[column]
            row, rows = 0, self.rows
            while rows > 1:
                half = rows >> 1
                row += half * (u >= self.column_sums[(row + half - 1) * BLOCK + column])
                rows -= half
            if self.rows > tails:
                column, row = row // tails * BLOCK + column, row % tails
            spell_out(self, column, row, &actions[k])

    cdef double probability(self, const int* action) noexcept nogil:
        cdef int joint = join_action(self.signals.group, self.signals.groups, action), tails = self.tail.count
        cdef int head = joint // tails
        return <double>self.weights[(head // BLOCK * tails + joint % tails) * BLOCK + head % BLOCK] / self.total

    def probabilities(self):
        """Of all joint actions, in their usual order."""
        weights = to_array(self.weights, self.rows * BLOCK, "f").reshape(-1, self.tail.count, BLOCK)
        weights = weights.swapaxes(1, 2).ravel()[:self.head.count * self.tail.count].astype(float)
        return weights / weights.sum()
