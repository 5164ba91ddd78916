"""Exact sampling from eq. 4, by computing the free energy (eq. 3) of every joint action.

An action is split into a head and a tail, so that hidden unit j sees x = head[j] + tail[j], and

    -F(s, a) = b_a'a + sum_j softplus(x_j) + terms that do not depend on a.

The sum is taken over one block of 16 hidden units at a time.
"""

cimport cython

from ebrl.kernels.lanes cimport (
    BLOCK,
    BLOCK_VECTORS,
    LANES,
    block_products,
    block_sums,
    exp_lanes,
    lanes,
    largest_lane,
    log_lanes,
    maximum,
    minimum,
    minus_abs,
    splat,
    total,
)
from ebrl.kernels.memory cimport padded
from ebrl.kernels.random cimport uniform
from ebrl.kernels.signals cimport Group

# A product of 16 factors stays within single precision while their logs span less than this in all.
cdef float WIDEST_SPREAD = 150


cdef inline void tabulate(Part* part, const Group* group, Weights theta, int block, const lanes* start) noexcept nogil:
    """Fills `part.field`, growing the table by one group at a time, from its end so as to work in place."""
    cdef int g, entry, choice, v, count = 1
    cdef lanes* table = <lanes*>part.field
    cdef const float* rows
    cdef lanes before
    for v in range(BLOCK_VECTORS):
        table[v] = start[v]
    for g in range(part.first_group, part.last_group):
        rows = theta.action_rows + group[g].first_unit * theta.stride + block * BLOCK
        for entry in range(count - 1, -1, -1):
            for v in range(BLOCK_VECTORS):
                before = table[entry * BLOCK_VECTORS + v]
                if group[g].binary:
                    table[2 * entry * BLOCK_VECTORS + v] = before
                    table[(2 * entry + 1) * BLOCK_VECTORS + v] = before + (<const lanes*>rows)[v]
                    continue
                for choice in range(group[g].choices):
                    table[(entry * group[g].choices + choice) * BLOCK_VECTORS + v] = (
                        before + (<const lanes*>(rows + choice * theta.stride))[v]
                    )
        count *= group[g].choices


cdef inline void tabulate_bias(Part* part, const Group* group, const float* action_bias) noexcept nogil:
    cdef int g, entry, choice, count = 1
    cdef const float* bias
    cdef float before
    part.bias[0] = 0
    for g in range(part.first_group, part.last_group):
        bias = action_bias + group[g].first_unit
        for entry in range(count - 1, -1, -1):
            before = part.bias[entry]
            if group[g].binary:
                part.bias[2 * entry], part.bias[2 * entry + 1] = before, before + bias[0]
                continue
            for choice in range(group[g].choices):
                part.bias[entry * group[g].choices + choice] = before + bias[choice]
        count *= group[g].choices


cdef inline float find_range(Enumerator e, lanes* middle) noexcept nogil:
    """Bounds max(head, -tail) over all actions. Gives each unit's midpoint, and the sum of the widths."""
    cdef int v, i
    cdef lanes head_low, head_high, tail_low, tail_high, low, high
    cdef lanes[BLOCK_VECTORS] width
    cdef const lanes* head = <lanes*>e.head.field
    cdef const lanes* tail = <lanes*>e.tail.field
    for v in range(BLOCK_VECTORS):
        head_low = head_high = head[v]
        for i in range(1, e.head.count):
            head_low = minimum(head_low, head[i * BLOCK_VECTORS + v])
            head_high = maximum(head_high, head[i * BLOCK_VECTORS + v])
        tail_low = tail_high = tail[v]
        for i in range(1, e.tail.count):
            tail_low = minimum(tail_low, tail[i * BLOCK_VECTORS + v])
            tail_high = maximum(tail_high, tail[i * BLOCK_VECTORS + v])
        low, high = maximum(head_low, -tail_high), maximum(head_high, -tail_low)
        middle[v], width[v] = splat(0.5) * (low + high), high - low
    return total(width, BLOCK_VECTORS)


cdef inline void add_by_products(Enumerator e, const lanes* middle) noexcept nogil:
    """softplus(head + tail) = tail + middle + log(exp(head - middle) + exp(-tail - middle)).

    This needs exponentials only of the two short tables, and one log per action. The middles are the same for
    every action, so they are left out.
    """
    cdef int i, j, v
    cdef lanes* head = <lanes*>e.head.field
    cdef lanes* tail = <lanes*>e.tail.field
    cdef lanes* logits = <lanes*>e.logits
    cdef lanes[BLOCK] factors
    for i in range(e.head.count):
        for v in range(BLOCK_VECTORS):
            head[i * BLOCK_VECTORS + v] = exp_lanes(head[i * BLOCK_VECTORS + v] - middle[v])
    for i in range(e.tail.count):
        e.tail.bias[i] += total(tail + i * BLOCK_VECTORS, BLOCK_VECTORS)
        for v in range(BLOCK_VECTORS):
            tail[i * BLOCK_VECTORS + v] = exp_lanes(-tail[i * BLOCK_VECTORS + v] - middle[v])
    for j in range(padded(e.count) // LANES):
        for i in range(LANES):
            for v in range(BLOCK_VECTORS):
                factors[i * BLOCK_VECTORS + v] = (
                    (<lanes*>(e.head.field + e.head_of[j * LANES + i]))[v]
                    + (<lanes*>(e.tail.field + e.tail_of[j * LANES + i]))[v]
                )
        logits[j] = logits[j] + log_lanes(block_products(factors))


cdef inline void add_by_logs(Enumerator e) noexcept nogil:
    """softplus(x) = max(x, 0) + log(1 + exp(-|x|)): an exponential per unit and action, safe for any weights."""
    cdef int i, j, v
    cdef lanes x
    cdef lanes* logits = <lanes*>e.logits
    cdef lanes[BLOCK] ramps, factors
    for j in range(padded(e.count) // LANES):
        for i in range(LANES):
            for v in range(BLOCK_VECTORS):
                x = (
                    (<lanes*>(e.head.field + e.head_of[j * LANES + i]))[v]
                    + (<lanes*>(e.tail.field + e.tail_of[j * LANES + i]))[v]
                )
                ramps[i * BLOCK_VECTORS + v] = maximum(x, splat(0))
                factors[i * BLOCK_VECTORS + v] = splat(1) + exp_lanes(minus_abs(x))
        logits[j] = logits[j] + (block_sums(ramps) + log_lanes(block_products(factors)))


cdef inline float largest(const float* values, int count) noexcept nogil:
    cdef int i
    cdef lanes best = (<const lanes*>values)[0]
    for i in range(1, padded(count) // LANES):
        best = maximum((<const lanes*>values)[i], best)
    return largest_lane(best)


@cython.final
cdef class Enumerator:
    def __cinit__(self, Signals signals not None):
        self.memory, self.signals, self.count = Memory(), signals, signals.joint_actions
        self.leaves = max(BLOCK, 1 << (signals.joint_actions - 1).bit_length())
        cdef int split = signals.groups, tail = 1
        while split > 0 and (tail * signals.group[split - 1].choices) ** 2 <= signals.joint_actions:
            split -= 1
            tail *= signals.group[split].choices
        head = self.count // tail
        self.head = Part(0, split, head, self.memory.floats(head * BLOCK), self.memory.floats(head))
        self.tail = Part(split, signals.groups, tail, self.memory.floats(tail * BLOCK), self.memory.floats(tail))
        self.head_of, self.tail_of = self.memory.ints(self.leaves), self.memory.ints(self.leaves)
        for joint in range(self.count):
            self.head_of[joint], self.tail_of[joint] = joint // tail * BLOCK, joint % tail * BLOCK
        self.logits, self.tree = self.memory.floats(self.leaves), self.memory.floats(2 * self.leaves)

    cdef void weigh(self, Weights theta, const float* field, float temperature) noexcept nogil:
        """Gives each action its unnormalised probability, as the leaves of a tree of partial sums."""
        cdef int block, i, j, width = padded(self.count)
        cdef lanes[BLOCK_VECTORS] zeros, middle
        cdef lanes* logits = <lanes*>self.logits
        cdef float* leaves = self.tree + self.leaves
        for i in range(BLOCK_VECTORS):
            zeros[i] = splat(0)
        for i in range(width // LANES):
            logits[i] = splat(0)
        tabulate_bias(&self.head, self.signals.group, theta.action_bias)
        tabulate_bias(&self.tail, self.signals.group, theta.action_bias)
        for block in range(theta.stride // BLOCK):
            tabulate(&self.head, self.signals.group, theta, block, <const lanes*>(field + block * BLOCK))
            tabulate(&self.tail, self.signals.group, theta, block, zeros)
            if find_range(self, middle) < WIDEST_SPREAD:
                add_by_products(self, middle)
            else:
                add_by_logs(self)
        for i in range(self.head.count):
            for j in range(self.tail.count):
                self.logits[i * self.tail.count + j] += self.head.bias[i] + self.tail.bias[j]
        for i in range(self.count, width):
            self.logits[i] = self.logits[0]

        cdef lanes best = splat(largest(self.logits, self.count)), sharpness = splat(1 / temperature)
        for i in range(width // LANES):
            (<lanes*>leaves)[i] = exp_lanes(sharpness * (logits[i] - best))
        for i in range(self.count, width):
            leaves[i] = 0
        for i in range(self.leaves - 1, 0, -1):
            self.tree[i] = self.tree[2 * i] + self.tree[2 * i + 1]

    cdef int draw(self, Random* rng) noexcept nogil:
        cdef float u = <float>(uniform(rng) * self.tree[1])
        cdef int node = 1
        cdef bint right
        while node < self.leaves:
            # The second test keeps rounding from leading into the padding.
            right = (u >= self.tree[2 * node]) & (self.tree[2 * node + 1] > 0)
            u -= <float>right * self.tree[2 * node]
            node = 2 * node + right
        return node - self.leaves

    cdef double probability(self, int joint) noexcept nogil:
        return <double>self.tree[self.leaves + joint] / self.tree[1]
