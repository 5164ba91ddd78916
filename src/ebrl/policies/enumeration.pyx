"""Exact sampling from eq. 4, by computing the free energy (eq. 3) of every joint action.

An action is split into a head and a tail, so that hidden unit j sees x = head[j] + tail[j], and

    -F(s, a) = b_a'a + sum_j softplus(x_j) + terms that do not depend on a.

The sum is taken over one block of 16 hidden units at a time. Tables are built with a unit in each lane, and summed
with an action in each.
"""

from itertools import product

cimport cython

from ebrl.kernels.lanes cimport (
    BLOCK,
    BLOCK_VECTORS,
    LANES,
    Product,
    bits_above,
    count_bits,
    empty_product,
    exp_lanes,
    lanes,
    largest_lane,
    log_lanes,
    log_of_product,
    maximum,
    minimum,
    minus_abs,
    multiply_by,
    splat,
    total,
    transpose,
)
from ebrl.kernels.memory cimport from_array, padded, to_array
from ebrl.kernels.random cimport uniform
from ebrl.kernels.signals cimport Group, join_action

# Exponentials of values that span less than this, once centred, stay within single precision.
cdef float WIDEST_SPREAD = 160


cdef inline void tabulate(
    Part* part, const Group* groups, Weights theta, int block, const lanes* start, bint with_bias
) noexcept nogil:
    """Fills the part's tables, growing them by one group at a time, from their end so as to work in place."""
    cdef int g, entry, choice, choices, v, count = 1, stride = theta.stride
    cdef lanes* table = <lanes*>part.field
    cdef float* biases = part.bias
    cdef lanes[BLOCK_VECTORS] field
    cdef float bias
    cdef const float* rows
    cdef const float* own_bias
    for v in range(BLOCK_VECTORS):
        table[v] = start[v]
    if with_bias:
        biases[0] = 0
    for g in range(part.first_group, part.first_group + part.groups):
        rows = theta.action_rows + groups[g].first_unit * stride + block * BLOCK
        own_bias, choices = theta.action_bias + groups[g].first_unit, groups[g].choices
        for entry in range(count - 1, -1, -1):
            bias = biases[entry]
            for v in range(BLOCK_VECTORS):
                field[v] = table[entry * BLOCK_VECTORS + v]
            if groups[g].binary:
                for v in range(BLOCK_VECTORS):
                    table[2 * entry * BLOCK_VECTORS + v] = field[v]
                    table[(2 * entry + 1) * BLOCK_VECTORS + v] = field[v] + (<const lanes*>rows)[v]
                if with_bias:
                    biases[2 * entry], biases[2 * entry + 1] = bias, bias + own_bias[0]
                continue
            for choice in range(choices):
                for v in range(BLOCK_VECTORS):
                    table[(entry * choices + choice) * BLOCK_VECTORS + v] = (
                        field[v] + (<const lanes*>(rows + choice * stride))[v]
                    )
                if with_bias:
                    biases[entry * choices + choice] = bias + own_bias[choice]
        count *= choices


cdef inline void extremes(const Part* part, int v, lanes* low, lanes* high) noexcept nogil:
    cdef int i
    cdef const lanes* field = <lanes*>part.field
    low[0] = high[0] = field[v]
    for i in range(1, part.count):
        low[0] = minimum(low[0], field[i * BLOCK_VECTORS + v])
        high[0] = maximum(high[0], field[i * BLOCK_VECTORS + v])


cdef inline lanes find_range(Enumerator e, lanes* middle) noexcept nogil:
    """Bounds max(head, -tail) over all actions. Gives each unit's midpoint, and the largest widths."""
    cdef int v
    cdef lanes head_low, head_high, tail_low, tail_high, low, high
    cdef lanes width = splat(0)
    for v in range(BLOCK_VECTORS):
        extremes(&e.head, v, &head_low, &head_high)
        extremes(&e.tail, v, &tail_low, &tail_high)
        low, high = maximum(head_low, -tail_high), maximum(head_high, -tail_low)
        middle[v], width = splat(0.5) * (low + high), maximum(high - low, width)
    return width


cdef inline lanes log_product(const lanes* head, const float* tail, int units, bint in_pairs) noexcept nogil:
    """The log of the product of head + tail over the units. Pairs halve the work, if their products are in range."""
    cdef int i, j, at_once = 2 if in_pairs else 1
    cdef lanes factor
    cdef Product factors = empty_product(units // at_once)
    for i in range(units // at_once):
        j = i * at_once
        factor = head[j * BLOCK_VECTORS] + splat(tail[j])
        if in_pairs:
            factor = factor * (head[(j + 1) * BLOCK_VECTORS] + splat(tail[j + 1]))
        multiply_by(&factors, factor)
    return log_of_product(factors)


cdef inline void add_by_products(Enumerator e, int units, const lanes* middle, bint in_pairs) noexcept nogil:
    """softplus(head + tail) = tail + middle + log(exp(head - middle) + exp(-tail - middle)).

    This needs exponentials only of the two short tables, and one log per action. The middles are the same for
    every action, so they are left out.
    """
    cdef int i, t, part, v
    cdef lanes[BLOCK * BLOCK_VECTORS] by_unit
    cdef lanes* head = <lanes*>e.head.field
    cdef lanes* tail = <lanes*>e.tail.field
    cdef lanes* logits
    for i in range(e.head.count):
        for v in range(BLOCK_VECTORS):
            head[i * BLOCK_VECTORS + v] = exp_lanes(head[i * BLOCK_VECTORS + v] - middle[v])
    for t in range(e.tail.count):
        e.tail.bias[t] += total(tail + t * BLOCK_VECTORS, BLOCK_VECTORS)
        for v in range(BLOCK_VECTORS):
            tail[t * BLOCK_VECTORS + v] = exp_lanes(-tail[t * BLOCK_VECTORS + v] - middle[v])
    for part in range(e.width // BLOCK):
        transpose(<lanes*>(e.head.field + part * BLOCK * BLOCK), by_unit)
        for t in range(e.tail.count):
            logits = <lanes*>(e.weights + t * e.width + part * BLOCK)
            for v in range(BLOCK_VECTORS):
                logits[v] = logits[v] + log_product(by_unit + v, e.tail.field + t * BLOCK, units, in_pairs)


cdef void add_by_logs(Enumerator e, int units) noexcept nogil:
    """softplus(x) = max(x, 0) + log(1 + exp(-|x|)): an exponential per unit and action, safe for any weights."""
    cdef int t, j, part, v
    cdef lanes[BLOCK * BLOCK_VECTORS] by_unit
    cdef lanes x, ramps, factors
    cdef lanes* logits
    for part in range(e.width // BLOCK):
        transpose(<lanes*>(e.head.field + part * BLOCK * BLOCK), by_unit)
        for t in range(e.tail.count):
            logits = <lanes*>(e.weights + t * e.width + part * BLOCK)
            for v in range(BLOCK_VECTORS):
                ramps, factors = splat(0), splat(1)
                for j in range(units):
                    x = by_unit[j * BLOCK_VECTORS + v] + splat(e.tail.field[t * BLOCK + j])
                    ramps, factors = ramps + maximum(x, splat(0)), factors * (splat(1) + exp_lanes(minus_abs(x)))
                logits[v] = logits[v] + (ramps + log_lanes(factors))


cdef inline void exponentiate(Enumerator e, float temperature) noexcept nogil:
    """Adds the biases, turns -F into unnormalised probabilities, and sums those for `draw`."""
    cdef int t, j, v, vectors = e.width // LANES
    cdef lanes* weights = <lanes*>e.weights
    cdef lanes logit, best = splat(-3e38), sharpness = splat(1 / temperature)
    cdef lanes[BLOCK_VECTORS] sums
    for t in range(e.tail.count):
        for j in range(vectors):
            logit = weights[t * vectors + j] + ((<lanes*>e.head.bias)[j] + splat(e.tail.bias[t]))
            weights[t * vectors + j], best = logit, maximum(logit, best)
    best = splat(largest_lane(best))
    for v in range(BLOCK_VECTORS):
        sums[v] = splat(0)
    for j in range(e.rows):
        for v in range(BLOCK_VECTORS):
            weights[j * BLOCK_VECTORS + v] = exp_lanes(sharpness * (weights[j * BLOCK_VECTORS + v] - best))
            sums[v] = sums[v] + weights[j * BLOCK_VECTORS + v]
            (<lanes*>e.column_sums)[j * BLOCK_VECTORS + v] = sums[v]
    cdef float running = 0
    for j in range(BLOCK):
        running += (<float*>sums)[j]
        e.before_column[j + 1] = running


cdef Part new_part(Memory memory, Signals signals, int first, int last) except *:
    choices = list(product(*[range(signals.group[g].choices) for g in range(first, last)]))
    cdef int count = len(choices), groups = last - first, room = padded(count)
    cdef Part part = Part(first, groups, count, memory.ints(room * groups), NULL, memory.floats(room))
    part.field = memory.floats(room * BLOCK)
    from_array(choices, part.choices, count * groups, "i")
    for i in range(count, room):  # padding gets a harmless field, and no weight
        part.bias[i] = -1e37
        for j in range(BLOCK):
            part.field[i * BLOCK + j] = 1
    return part


@cython.final
cdef class Enumerator:
    def __cinit__(self, Signals signals not None):
        self.memory, self.signals = Memory(), signals
        split, heads = 0, 1
        while split < signals.groups and (heads < BLOCK or heads * heads < signals.joint_actions):
            heads *= signals.group[split].choices
            split += 1
        self.head = new_part(self.memory, signals, 0, split)
        self.tail = new_part(self.memory, signals, split, signals.groups)
        self.width = padded(heads)
        self.rows = self.tail.count * self.width // BLOCK
        self.weights, self.column_sums = self.memory.floats(self.rows * BLOCK), self.memory.floats(self.rows * BLOCK)
        self.before_column = self.memory.floats(BLOCK + 1)

    cdef void weigh(self, Weights theta, const float* field, float temperature) noexcept nogil:
        cdef int block, i, units
        cdef lanes[BLOCK_VECTORS] zeros, middle
        cdef lanes spread
        for i in range(BLOCK_VECTORS):
            zeros[i] = splat(0)
        for i in range(self.rows * BLOCK_VECTORS):
            (<lanes*>self.weights)[i] = splat(0)
        for block in range(theta.stride // BLOCK):
            tabulate(&self.head, self.signals.group, theta, block, <const lanes*>(field + block * BLOCK), block == 0)
            tabulate(&self.tail, self.signals.group, theta, block, zeros, block == 0)
            units = min(BLOCK, theta.hidden - block * BLOCK)
            spread = find_range(self, middle)
            if bits_above(spread, splat(WIDEST_SPREAD)):
                add_by_logs(self, units)
            elif units < BLOCK:
                add_by_products(self, units, middle, False)
            elif bits_above(spread, splat(WIDEST_SPREAD / 2)):  # with constants, the compiler unrolls the loops
                add_by_products(self, BLOCK, middle, False)
            else:
                add_by_products(self, BLOCK, middle, True)
        exponentiate(self, temperature)

    cdef void draw(self, Random* rng, int* action) noexcept nogil:
        """Inverts the cumulative weights by counting, which takes no branch that depends on the draw."""
        cdef float u = <float>(0.9999999 * uniform(rng) * self.before_column[BLOCK])
        cdef int i, column = BLOCK
        cdef unsigned int row = 0, per_tail = self.width // BLOCK
        for i in range(BLOCK_VECTORS):
            column -= count_bits(bits_above((<lanes*>(self.before_column + 1))[i], splat(u)))
        column = min(column, BLOCK - 1)  # the weights of a diverged run may be NaN
        u -= self.before_column[column]
        for i in range(self.rows - 1):
            row += u >= self.column_sums[i * BLOCK + column]
        cdef const int* head = self.head.choices + (row % per_tail * BLOCK + column) * self.head.groups
        cdef const int* tail = self.tail.choices + row // per_tail * self.tail.groups
        for i in range(self.head.groups):
            action[i] = head[i]
        for i in range(self.tail.groups):
            action[self.tail.first_group + i] = tail[i]

    cdef double probability(self, const int* action) noexcept nogil:
        cdef int joint = join_action(self.signals.group, self.signals.groups, action)
        cdef double weight = self.weights[joint % self.tail.count * self.width + joint // self.tail.count]
        return weight / self.before_column[BLOCK]

    def probabilities(self):
        """Of all joint actions, in their usual order."""
        weights = to_array(self.weights, self.rows * BLOCK, "f").reshape(self.tail.count, self.width)
        weights = weights[:, :self.head.count].T.ravel().astype(float)
        return weights / weights.sum()
