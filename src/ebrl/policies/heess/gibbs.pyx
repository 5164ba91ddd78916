"""Block Gibbs sampling of eq. 2 with its energy divided by the temperature. Only at T = 1 is that eq. 4.

Each draw is a fresh chain from a uniformly random action. Layers are bit masks, and a unit's input is summed
from tables that hold the weights' partial sums for every pattern of four bits.

For several chains it pays to tabulate odds, exp(weight / T), and multiply them: the noise then needs no logarithm.
Weights whose odds could overflow stay with the sums.
"""

from libc.string cimport memcpy

cimport cython

from ebrl.kernels.lanes cimport (
    BLOCK,
    BLOCK_VECTORS,
    LANES,
    bits_above,
    exp_lanes,
    lanes,
    logistic_noise,
    maximum,
    minimum,
    on_stack,
    ones_at,
    ones_below,
    splat,
    transpose,
    uniform_noise,
    words,
)
from ebrl.kernels.matrices cimport exp_float
from ebrl.kernels.memory cimport padded
from ebrl.kernels.random cimport below, random_bits, uniform
from ebrl.kernels.signals cimport Group
from ebrl.policies.heess.visits cimport bar_illegal_units
from ebrl.policies.heess.weights cimport Weights
from ebrl.policies.sparse cimport Sparse

cdef enum:
    NIBBLE_TABLE = 16 * BLOCK  # floats
    BLOCK_TABLE = 4 * NIBBLE_TABLE  # from one block of a layer to one of the other
    SMALL = 2  # blocks in a layer
    MANY_CHAINS = 3

cdef float LARGEST_ODDS = 1e30  # times 1e8, these still fit single precision


cdef inline lanes join(lanes x, lanes y, bint as_odds) noexcept nogil:
    return x * y if as_odds else x + y


cdef inline lanes odds(lanes x, float temperature) noexcept nogil:
    return exp_lanes(minimum(x * splat(1 / temperature), splat(87)))


cdef inline void fill_tables(float* tables, const lanes* rows, bint as_odds) noexcept nogil:
    """Joins the weights of 16 units, for each subset of each four."""
    cdef int nibble, v, i
    cdef lanes* entry
    cdef lanes[4] low, high
    for nibble in range(4):
        entry = <lanes*>(tables + nibble * NIBBLE_TABLE)
        for v in range(BLOCK_VECTORS):
            low[0], low[1], low[2] = splat(as_odds), rows[v], rows[BLOCK_VECTORS + v]
            high[1], high[2] = rows[2 * BLOCK_VECTORS + v], rows[3 * BLOCK_VECTORS + v]
            low[3], high[3] = join(low[1], low[2], as_odds), join(high[1], high[2], as_odds)
            for i in range(4):
                entry[i * BLOCK_VECTORS + v] = low[i]
            for i in range(4, 16):
                entry[i * BLOCK_VECTORS + v] = join(low[i % 4], high[i // 4], as_odds) if i % 4 else high[i // 4]
        rows += 4 * BLOCK_VECTORS


cdef inline void tabulate(
    Layer hidden, Layer visible, const Weights* theta, float temperature, bint as_odds
) noexcept nogil:
    cdef int h, a, unit, v
    cdef lanes[BLOCK * BLOCK_VECTORS] rows, columns
    cdef const lanes* row
    for h in range(hidden.blocks):
        for a in range(visible.blocks):
            for unit in range(BLOCK):
                row = <const lanes*>(theta.action_rows + min(a * BLOCK + unit, theta.units) * theta.stride + h * BLOCK)
                for v in range(BLOCK_VECTORS):
                    rows[unit * BLOCK_VECTORS + v] = odds(row[v], temperature) if as_odds else row[v]
            transpose(rows, columns)
            fill_tables(hidden.table + (h * visible.blocks + a) * BLOCK_TABLE, rows, as_odds)
            fill_tables(visible.table + (a * hidden.blocks + h) * BLOCK_TABLE, columns, as_odds)


cdef void tabulate_sums(Layer hidden, Layer visible, const Weights* theta) noexcept nogil:
    tabulate(hidden, visible, theta, 1, False)


cdef bint tabulate_odds(Layer hidden, Layer visible, const Weights* theta, float temperature) noexcept nogil:
    """Gives whether they can be used."""
    tabulate(hidden, visible, theta, temperature, True)
    return odds_fit(hidden, visible) and odds_fit(visible, hidden)


cdef inline bint odds_fit(Layer layer, Layer other) noexcept nogil:
    """Whether each unit's odds stay in range, whichever units of the other layer are on."""
    cdef int block, v, nibble, unit
    cdef unsigned int beyond = 0
    cdef const lanes* entry
    cdef lanes most, least, single
    for block in range(layer.blocks):
        for v in range(BLOCK_VECTORS):
            most = least = splat(1)
            for nibble in range(4 * other.blocks):
                entry = <lanes*>(layer.table + block * other.blocks * BLOCK_TABLE + nibble * NIBBLE_TABLE)
                for unit in range(4):
                    single = entry[(BLOCK_VECTORS << unit) + v]
                    most, least = most * maximum(single, splat(1)), least * minimum(single, splat(1))
            beyond |= bits_above(most, splat(LARGEST_ODDS)) | bits_above(splat(1 / LARGEST_ODDS), least)
    return not beyond


cdef inline const lanes* entry_of(const float* tables, size_t bits, int nibble) noexcept nogil:
    """For those of four units that are on. An entry takes 64 bytes."""
    return <const lanes*>(<const char*>(tables + nibble * NIBBLE_TABLE) + (bits << 6 >> 4 * nibble & 15 * 64))


cdef inline lanes look_up(const float* tables, size_t bits, int v, bint as_odds) noexcept nogil:
    cdef lanes low = join(entry_of(tables, bits, 0)[v], entry_of(tables, bits, 1)[v], as_odds)
    cdef lanes high = join(entry_of(tables, bits, 2)[v], entry_of(tables, bits, 3)[v], as_odds)
    return join(low, high, as_odds)


cdef inline void resample(
    Layer layer, Layer other, const lanes* bias, float temperature, words* noise, int chains, bint as_odds,
    lanes* fields
) noexcept nogil:
    """Turns each unit on with probability sigmoid((x + b) / T), which is when x + b exceeds T times logistic noise.

    As odds, x stands for exp(x / T) and the bias for exp(-b / T), so that the probability is x / (x + bias).
    """
    cdef int block, chain, source, v, at
    cdef unsigned int on
    cdef const unsigned int* bits
    cdef const float* tables
    cdef lanes x
    for chain in range(chains):
        bits = other.bits + chain * other.blocks
        for block in range(layer.blocks):
            tables, on = layer.table + block * other.blocks * BLOCK_TABLE, 0
            for v in range(BLOCK_VECTORS):
                x, at = look_up(tables, bits[0], v, as_odds), block * BLOCK_VECTORS + v
                for source in range(1, other.blocks):
                    x = join(x, look_up(tables + source * BLOCK_TABLE, bits[source], v, as_odds), as_odds)
                if as_odds:
                    on |= bits_above(x, uniform_noise(noise + v) * (x + bias[at])) << v * LANES
                else:
                    on |= bits_above(x, splat(temperature) * logistic_noise(noise + v) - bias[at]) << v * LANES
                if fields != NULL:
                    fields[chain * layer.blocks * BLOCK_VECTORS + at] = x + bias[at]
            layer.bits[chain * layer.blocks + block] = on


cdef inline void set_choice(unsigned int* bits, const Group* group, int choice) noexcept nogil:
    cdef int unit
    for unit in range(group.first_unit, group.first_unit + group.choices):
        bits[unit // BLOCK] &= ~(1U << unit % BLOCK)
    unit = group.first_unit + choice
    bits[unit // BLOCK] |= 1U << unit % BLOCK


cdef inline int choose(float* fields, int choices, float temperature, Random* rng) noexcept nogil:
    """Draws from the softmax of fields / T, and overwrites the fields."""
    cdef int k, choice = 0
    cdef float best = fields[0], cumulative = 0
    for k in range(1, choices):
        best = max(best, fields[k])
    for k in range(choices):
        cumulative += exp_float((fields[k] - best) / temperature)
        fields[k] = cumulative
    cdef double u = uniform(rng) * cumulative
    for k in range(choices - 1):
        choice += u >= fields[k]
    return choice


cdef void choose_in_groups(GibbsSampler self, float temperature, Random* rng, int chains, Sparse* units) noexcept nogil:
    """Redraws the one-of-N groups, whose units are not independent. Temperature 0 stands for a uniform start."""
    cdef int chain, g, choice
    cdef const Group* group
    cdef float* fields
    for chain in range(chains):
        for g in range(self.signals.groups):
            group = &self.signals.group[g]
            if group.binary:
                continue
            fields = self.action_fields + chain * self.visible.blocks * BLOCK + group.first_unit
            choice = below(rng, group.choices) if temperature == 0 else choose(fields, group.choices, temperature, rng)
            units[chain].index[g], units[chain].value[g] = group.first_unit + choice, 1
            set_choice(self.visible.bits + chain * self.visible.blocks, group, choice)


cdef void spell_out_bits(GibbsSampler self, int chains, Sparse* units) noexcept nogil:
    """Writes the binary units into each chain's action."""
    cdef int chain, g, unit, v
    cdef const unsigned int* bits
    for chain in range(chains):
        bits = self.visible.bits + chain * self.visible.blocks
        if self.all_binary:
            for v in range(self.visible.blocks * BLOCK_VECTORS):
                (<lanes*>units[chain].value)[v] = (
                    ones_at(bits[v // BLOCK_VECTORS] >> v % BLOCK_VECTORS * LANES)
                    * ones_below(self.signals.units - v * LANES)
                )
            continue
        for g in range(self.signals.groups):
            if self.signals.group[g].binary:
                unit = units[chain].index[g] = self.signals.group[g].first_unit
                units[chain].value[g] = bits[unit // BLOCK] >> unit % BLOCK & 1


cdef inline void run_chains(
    GibbsSampler self, Layer hidden, Layer visible, const lanes* field, const lanes* action_bias, float temperature,
    Random* rng, int chains, bint as_odds, Sparse* grouped
) noexcept nogil:
    """`grouped` takes the choices in one-of-N groups, and is NULL if there are none."""
    cdef int i, _sweep
    cdef words[4 * BLOCK_VECTORS] noise  # a local copy can live in registers
    cdef lanes* fields = NULL if grouped == NULL else <lanes*>self.action_fields
    for i in range(chains * visible.blocks):
        visible.bits[i] = <unsigned int>(random_bits(rng) >> 48)
    if grouped != NULL:
        choose_in_groups(self, 0, rng, chains, grouped)

    for i in range(4 * BLOCK_VECTORS):
        noise[i] = (<words*>self.noise)[i]
    for _sweep in range(self.sweeps):
        resample(hidden, visible, field, temperature, noise, chains, as_odds, NULL)
        resample(visible, hidden, action_bias, temperature, noise, chains, as_odds, fields)
        if grouped != NULL:
            choose_in_groups(self, temperature, rng, chains, grouped)
    for i in range(4 * BLOCK_VECTORS):
        (<words*>self.noise)[i] = noise[i]


cdef inline void run_small_chains(
    GibbsSampler self, int hidden_blocks, int visible_blocks, const Weights* theta, const lanes* field,
    float temperature, Random* rng, int chains
) noexcept nogil:
    """For binary units and constant sizes, with which the compiler unrolls the loops."""
    cdef int v
    cdef float* tables = on_stack(2 * SMALL * SMALL * BLOCK_TABLE)
    cdef Layer hidden = Layer(hidden_blocks, tables, self.hidden.bits)
    cdef Layer visible = Layer(visible_blocks, tables + SMALL * SMALL * BLOCK_TABLE, self.visible.bits)
    cdef const lanes* action_bias = <lanes*>theta.action_bias
    cdef lanes[SMALL * BLOCK_VECTORS] field_odds, bias_odds
    if chains >= MANY_CHAINS and tabulate_odds(hidden, visible, theta, temperature):
        for v in range(hidden_blocks * BLOCK_VECTORS):
            field_odds[v] = odds(-field[v], temperature)
        for v in range(visible_blocks * BLOCK_VECTORS):
            bias_odds[v] = odds(-action_bias[v], temperature)
        run_chains(self, hidden, visible, field_odds, bias_odds, temperature, rng, chains, True, NULL)
        return
    tabulate_sums(hidden, visible, theta)
    if chains == 1:
        run_chains(self, hidden, visible, field, action_bias, temperature, rng, 1, False, NULL)
    else:
        run_chains(self, hidden, visible, field, action_bias, temperature, rng, chains, False, NULL)


@cython.final
cdef class GibbsSampler:
    def __cinit__(self, Signals signals not None, int hidden, int sweeps):
        self.memory, self.signals, self.sweeps = Memory(), signals, sweeps
        self.all_binary = all([signals.group[g].binary for g in range(signals.groups)])
        self.hidden.blocks, self.visible.blocks = padded(hidden) // BLOCK, padded(signals.units) // BLOCK
        self.hidden.table = self.memory.floats(self.hidden.blocks * self.visible.blocks * BLOCK_TABLE)
        self.visible.table = self.memory.floats(self.hidden.blocks * self.visible.blocks * BLOCK_TABLE)
        self.masked_bias = self.memory.floats(self.visible.blocks * BLOCK)
        self.noise = <unsigned int*>self.memory.ints(4 * BLOCK)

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

    cdef void draw(self, Visit* visit, float temperature, Random* rng, int count) noexcept nogil:
        """Draws `count` actions at a conditioned visit."""
        cdef int hidden = self.hidden.blocks, visible = self.visible.blocks
        cdef const lanes* field = <lanes*>visit.field
        cdef float* action_bias = visit.theta.action_bias
        if visit.legal != NULL:
            action_bias = <float*>memcpy(self.masked_bias, action_bias, visible * BLOCK * sizeof(float))
            bar_illegal_units(self.signals.group, self.signals.groups, visit.legal, action_bias, -1e30, 1e30)
        if visit.legal != NULL or not self.all_binary or max(hidden, visible) > SMALL or hidden < visible:
            tabulate_sums(self.hidden, self.visible, visit.theta)
            run_chains(
                self, self.hidden, self.visible, field, <lanes*>action_bias, temperature, rng, count, False,
                NULL if self.all_binary else visit.units,
            )
        elif hidden == 1:
            run_small_chains(self, 1, 1, visit.theta, field, temperature, rng, count)
        elif visible == 1:
            run_small_chains(self, 2, 1, visit.theta, field, temperature, rng, count)
        else:
            run_small_chains(self, 2, 2, visit.theta, field, temperature, rng, count)
        spell_out_bits(self, count, visit.units)
