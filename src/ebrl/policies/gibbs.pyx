"""Block Gibbs sampling of eq. 2 with its energy divided by the temperature. Only at T = 1 is that eq. 4.

Each draw is a fresh chain from a uniformly random action. Layers are bit masks, and a unit's input is summed
from tables that hold the weights' partial sums for every pattern of four bits.
"""

cimport cython

from ebrl.kernels.lanes cimport BLOCK, BLOCK_VECTORS, LANES, bits_above, lanes, logistic_noise, splat, words
from ebrl.kernels.memory cimport padded
from ebrl.kernels.random cimport below, categorical, random_bits
from ebrl.kernels.signals cimport Group
from ebrl.policies.exploration cimport softmax

cdef enum:
    NIBBLE_TABLE = 16 * 16  # floats


cdef inline void fill_nibble(float* table) noexcept nogil:
    """Completes one table from its entries 1, 2, 4 and 8."""
    cdef int v, i
    cdef lanes* entry = <lanes*>table
    cdef lanes[4] low, high
    for v in range(BLOCK_VECTORS):
        low[0], low[1], low[2] = splat(0), entry[BLOCK_VECTORS + v], entry[2 * BLOCK_VECTORS + v]
        high[0], high[1], high[2] = splat(0), entry[4 * BLOCK_VECTORS + v], entry[8 * BLOCK_VECTORS + v]
        low[3], high[3] = low[1] + low[2], high[1] + high[2]
        for i in range(3, 16):
            entry[i * BLOCK_VECTORS + v] = low[i % 4] + high[i // 4]


cdef inline float* single_bit(const Layer* layer, int sources, int block, int source) noexcept nogil:
    """The entry that holds the weights from one unit of the other layer, which has `sources` blocks."""
    return layer.table + (block * 4 * sources + source // 4) * NIBBLE_TABLE + (BLOCK << source % 4)


cdef void tabulate(Layer* hidden, Layer* visible, Weights theta) noexcept nogil:
    cdef int unit, block, j, v
    cdef const float* row
    cdef float* column
    for unit in range(theta.units):
        for block in range(hidden.blocks):
            row = theta.action_rows + unit * theta.stride + block * BLOCK
            for v in range(BLOCK_VECTORS):
                (<lanes*>single_bit(hidden, visible.blocks, block, unit))[v] = (<const lanes*>row)[v]
            column = single_bit(visible, hidden.blocks, unit // BLOCK, block * BLOCK) - BLOCK + unit % BLOCK
            for j in range(BLOCK):
                column[j // 4 * NIBBLE_TABLE + (BLOCK << j % 4)] = row[j]
    for j in range(4 * hidden.blocks * visible.blocks):
        fill_nibble(hidden.table + j * NIBBLE_TABLE)
        fill_nibble(visible.table + j * NIBBLE_TABLE)


cdef inline const lanes* entry_of(const float* tables, size_t bits, int nibble) noexcept nogil:
    """The sum of the weights from those of four units that are on. An entry takes 64 bytes."""
    return <const lanes*>(<const char*>(tables + nibble * NIBBLE_TABLE) + (bits << 6 >> 4 * nibble & 15 * 64))


cdef inline void resample(
    Layer* layer, const Layer* other, const float* bias, lanes coldness, words* noise, int chains, float* fields
) noexcept nogil:
    """Turns each unit on with probability sigmoid(x / T), which is when x / T exceeds logistic noise."""
    cdef int block, chain, source, v, sources = other.blocks, blocks = layer.blocks
    cdef unsigned int bits, on
    cdef const float* table
    cdef lanes[BLOCK_VECTORS] x
    for block in range(blocks):
        for chain in range(chains):
            for v in range(BLOCK_VECTORS):
                x[v] = (<const lanes*>bias)[block * BLOCK_VECTORS + v]
            for source in range(sources):
                bits = other.bits[chain * sources + source]
                table = layer.table + (block * sources + source) * 4 * NIBBLE_TABLE
                for v in range(BLOCK_VECTORS):
                    x[v] = x[v] + (
                        (entry_of(table, bits, 0)[v] + entry_of(table, bits, 1)[v])
                        + (entry_of(table, bits, 2)[v] + entry_of(table, bits, 3)[v])
                    )
            on = 0
            for v in range(BLOCK_VECTORS):
                on |= bits_above(coldness * x[v], logistic_noise(noise + v)) << v * LANES
                if fields != NULL:
                    (<lanes*>fields)[(chain * blocks + block) * BLOCK_VECTORS + v] = x[v]
            layer.bits[chain * blocks + block] = on


cdef inline void set_choice(unsigned int* bits, const Group* group, int choice) noexcept nogil:
    cdef int unit
    for unit in range(group.first_unit, group.first_unit + group.choices):
        bits[unit // BLOCK] &= ~(1U << unit % BLOCK)
    unit = group.first_unit + choice
    bits[unit // BLOCK] |= 1U << unit % BLOCK


cdef void choose_in_groups(GibbsSampler self, float temperature, Random* rng, int chains, int* actions) noexcept nogil:
    """Redraws the one-of-N groups, whose units are not independent. Temperature 0 stands for a uniform start."""
    cdef int chain, g, k, choice, groups = self.signals.groups
    cdef const Group* group
    cdef const float* fields
    for chain in range(chains):
        for g in range(groups):
            group = &self.signals.group[g]
            if group.binary:
                continue
            if temperature == 0:
                choice = below(rng, group.choices)
            else:
                fields = self.action_fields + chain * self.visible.blocks * BLOCK + group.first_unit
                for k in range(group.choices):
                    self.probabilities[k] = fields[k]
                softmax(self.probabilities, group.choices, temperature, self.probabilities)
                choice = categorical(rng, self.probabilities, group.choices)
            actions[chain * groups + g] = choice
            set_choice(self.visible.bits + chain * self.visible.blocks, group, choice)


@cython.final
cdef class GibbsSampler:
    def __cinit__(self, Signals signals not None, int hidden, int sweeps):
        self.memory, self.signals, self.sweeps = Memory(), signals, sweeps
        self.all_binary = all([signals.group[g].binary for g in range(signals.groups)])
        self.hidden.blocks, self.visible.blocks = padded(hidden) // BLOCK, padded(signals.units) // BLOCK
        self.hidden.table = self.memory.floats(self.hidden.blocks * self.visible.blocks * 4 * NIBBLE_TABLE)
        self.visible.table = self.memory.floats(self.hidden.blocks * self.visible.blocks * 4 * NIBBLE_TABLE)
        self.noise = <unsigned int*>self.memory.ints(4 * BLOCK)
        self.probabilities = self.memory.doubles(signals.units)

    cdef int reserve(self, int chains) except -1:
        if chains > self.chains:
            self.hidden.bits = <unsigned int*>self.memory.ints(chains * self.hidden.blocks)
            self.visible.bits = <unsigned int*>self.memory.ints(chains * self.visible.blocks)
            self.action_fields = self.memory.floats(chains * self.visible.blocks * BLOCK)
            self.chains = chains
        return 0

    cdef void seed(self, Random* rng) noexcept nogil:
        cdef int i
        for i in range(4 * BLOCK):
            self.noise[i] = <unsigned int>(random_bits(rng) >> 32)

    cdef void draw(
        self, Weights theta, const float* field, float temperature, Random* rng, int count, int* actions
    ) noexcept nogil:
        cdef int i, g, unit, chain, _sweep, groups = self.signals.groups
        cdef words[4 * BLOCK_VECTORS] noise  # a local copy can live in registers
        cdef lanes coldness = splat(1 / temperature)
        for i in range(4 * BLOCK_VECTORS):
            noise[i] = (<words*>self.noise)[i]
        tabulate(&self.hidden, &self.visible, theta)
        for i in range(count * self.visible.blocks):
            self.visible.bits[i] = <unsigned int>(random_bits(rng) >> 48)
        if not self.all_binary:
            choose_in_groups(self, 0, rng, count, actions)

        for _sweep in range(self.sweeps):
            resample(&self.hidden, &self.visible, field, coldness, noise, count, NULL)
            if self.all_binary:
                resample(&self.visible, &self.hidden, theta.action_bias, coldness, noise, count, NULL)
            else:
                resample(&self.visible, &self.hidden, theta.action_bias, coldness, noise, count, self.action_fields)
                choose_in_groups(self, temperature, rng, count, actions)

        for i in range(4 * BLOCK_VECTORS):
            (<words*>self.noise)[i] = noise[i]
        for g in range(groups):
            if self.signals.group[g].binary:
                unit = self.signals.group[g].first_unit
                for chain in range(count):
                    actions[chain * groups + g] = (
                        self.visible.bits[chain * self.visible.blocks + unit // BLOCK] >> unit % BLOCK & 1
                    )
