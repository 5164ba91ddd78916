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
    finish_writing,
    lanes,
    maximum,
    minimum,
    on_stack,
    ones_at,
    ones_below,
    splat,
    transpose,
    words,
)
from ebrl.kernels.matrices cimport exp_float
from ebrl.kernels.memory cimport padded
from ebrl.kernels.noise cimport as_logistic, as_uniform, random_words, swap_halves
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
    NOISE = 4 * BLOCK_VECTORS  # vectors in the generators' state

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
        finish_writing(entry)  # or else many tables are computed before one is written, and stored twice
        rows += 4 * BLOCK_VECTORS


cdef inline void tabulate(
    Layer hidden, Layer visible, const Weights* theta, float temperature, bint as_odds
) noexcept nogil:
    cdef int h, a, unit, v
    cdef lanes[BLOCK * BLOCK_VECTORS] rows, columns
    cdef const lanes* weights = <const lanes*>theta.action_rows
    cdef const lanes* row
    for h in range(hidden.blocks):
        for a in range(visible.blocks):
            for unit in range(BLOCK):
                row = weights + ((a * BLOCK + unit) * hidden.blocks + h) * BLOCK_VECTORS
                for v in range(BLOCK_VECTORS):
                    if a * BLOCK + unit >= visible.units:
                        rows[unit * BLOCK_VECTORS + v] = splat(as_odds)
                    else:
                        rows[unit * BLOCK_VECTORS + v] = odds(row[v], temperature) if as_odds else row[v]
            transpose(rows, columns)
            fill_tables(hidden.table + (h * visible.blocks + a) * BLOCK_TABLE, rows, as_odds)
            fill_tables(visible.table + (a * hidden.blocks + h) * BLOCK_TABLE, columns, as_odds)


cdef inline void tabulate_sums(Layer hidden, Layer visible, const Weights* theta) noexcept nogil:
    tabulate(hidden, visible, theta, 1, False)


cdef inline bint tabulate_odds(Layer hidden, Layer visible, const Weights* theta, float temperature) noexcept nogil:
    """Returns whether they can be used."""
    tabulate(hidden, visible, theta, temperature, True)
    return odds_fit(hidden, visible) and odds_fit(visible, hidden)


cdef inline bint odds_fit(Layer layer, Layer other) noexcept nogil:
    """Whether each unit's odds stay in range, whichever units of the other layer are on."""
    cdef int block, v, nibble, unit
    cdef unsigned int beyond = 0
    cdef const lanes* entry
    cdef lanes[4] largest
    cdef lanes most, whole  # the least odds are whole / most
    for block in range(layer.blocks):
        for v in range(BLOCK_VECTORS):
            most = whole = splat(1)
            for nibble in range(4 * other.blocks):
                entry = <lanes*>(layer.table + block * other.blocks * BLOCK_TABLE + nibble * NIBBLE_TABLE)
                for unit in range(4):
                    largest[unit] = maximum(entry[(BLOCK_VECTORS << unit) + v], splat(1))
                most = most * ((largest[0] * largest[1]) * (largest[2] * largest[3]))
                whole = whole * entry[15 * BLOCK_VECTORS + v]
            beyond |= bits_above(most, splat(LARGEST_ODDS)) | bits_above(most, splat(LARGEST_ODDS) * whole)
    return not beyond


cdef inline const lanes* entry_of(const float* tables, size_t bits, int nibble) noexcept nogil:
    """For those of four units that are on. An entry takes 64 bytes."""
    return <const lanes*>(<const char*>(tables + nibble * NIBBLE_TABLE) + (bits << 6 >> 4 * nibble & 15 * 64))


cdef inline lanes look_up(const float* tables, size_t bits, int v, bint as_odds) noexcept nogil:
    cdef lanes low = join(entry_of(tables, bits, 0)[v], entry_of(tables, bits, 1)[v], as_odds)
    cdef lanes high = join(entry_of(tables, bits, 2)[v], entry_of(tables, bits, 3)[v], as_odds)
    return join(low, high, as_odds)


cdef inline lanes input_to(Layer layer, Layer other, size_t chain, int block, int v, bint as_odds) noexcept nogil:
    """What the other layer's units that are on contribute to a block's."""
    cdef int source
    cdef const unsigned int* bits = other.bits + chain * other.blocks
    cdef const float* tables = layer.table + block * other.blocks * BLOCK_TABLE
    cdef lanes x = look_up(tables, bits[0], v, as_odds)
    for source in range(1, other.blocks):
        x = join(x, look_up(tables + source * BLOCK_TABLE, bits[source], v, as_odds), as_odds)
    return x


cdef inline void draw_thresholds(
    Layer layer, int block, float temperature, words* noise, lanes* thresholds
) noexcept nogil:
    """A unit turns on with probability sigmoid((x + b) / T), which is when x exceeds T times logistic noise, less b."""
    cdef int v
    cdef const lanes* bias = layer.bias + block * BLOCK_VECTORS
    for v in range(BLOCK_VECTORS):
        thresholds[v] = splat(temperature) * as_logistic(random_words(noise + v)) - bias[v]


cdef inline void switch_block(
    Layer layer, Layer other, int chain, int block, const lanes* thresholds, lanes* fields
) noexcept nogil:
    cdef int v, place = chain * layer.blocks + block
    cdef unsigned int on = 0
    cdef lanes x
    for v in range(BLOCK_VECTORS):
        x = input_to(layer, other, chain, block, v, False)
        on |= bits_above(x, thresholds[v]) << v * LANES
        if fields != NULL:
            fields[place * BLOCK_VECTORS + v] = x + layer.bias[block * BLOCK_VECTORS + v]
    layer.bits[place] = on


cdef inline void resample_by_sums(
    Layer layer, Layer other, float temperature, words* noise, int chains, lanes* fields
) noexcept nogil:
    cdef int chain, block
    cdef lanes[BLOCK_VECTORS] thresholds
    for chain in range(chains):
        for block in range(layer.blocks):
            draw_thresholds(layer, block, temperature, noise, thresholds)
            switch_block(layer, other, chain, block, thresholds, fields)


cdef inline unsigned int draw_by_odds(
    Layer layer, Layer other, size_t chain, int block, int v, words noise
) noexcept nogil:
    """Here x stands for exp(x / T) and the bias for exp(-b / T), so that the probability is x / (x + bias)."""
    cdef lanes x = input_to(layer, other, chain, block, v, True)
    return bits_above(x, as_uniform(noise) * (x + layer.bias[block * BLOCK_VECTORS + v])) << v * LANES


cdef inline void resample_by_odds(Layer layer, Layer other, words* noise, size_t chains) noexcept nogil:
    """Random words are a third of the cost, so a chain's two blocks share them, or else two chains do."""
    cdef size_t pair, chain, blocks = chains * layer.blocks
    cdef int v
    cdef unsigned int first, second
    cdef words bits
    for pair in range(blocks // 2):
        chain = pair if layer.blocks == 2 else 2 * pair
        first = second = 0
        for v in range(BLOCK_VECTORS):
            bits = random_words(noise + v)
            first |= draw_by_odds(layer, other, chain, 0, v, bits)
            second |= draw_by_odds(layer, other, chain + (layer.blocks == 1), layer.blocks - 1, v, swap_halves(bits))
        layer.bits[2 * pair], layer.bits[2 * pair + 1] = first, second
    if blocks % 2:
        first = 0
        for v in range(BLOCK_VECTORS):
            first |= draw_by_odds(layer, other, chains - 1, 0, v, random_words(noise + v))
        layer.bits[blocks - 1] = first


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


cdef inline void start_chains(Layer visible, Random* rng, int chains) noexcept nogil:
    cdef int i
    for i in range(chains * visible.blocks):
        visible.bits[i] = <unsigned int>(random_bits(rng) >> 48)


cdef void run_any_chains(GibbsSampler self, Visit* visit, float temperature, Random* rng, int chains) noexcept nogil:
    cdef int _sweep
    cdef Layer hidden = self.hidden, visible = self.visible
    cdef lanes* fields = NULL if self.all_binary else <lanes*>self.action_fields
    cdef words[NOISE] noise  # a local copy can live in registers
    hidden.bias, visible.bias = <lanes*>visit.field, <lanes*>visit.theta.action_bias
    if visit.legal != NULL:
        visible.bias = <lanes*>memcpy(self.masked_bias, visible.bias, visible.blocks * BLOCK * sizeof(float))
        bar_illegal_units(self.signals.group, self.signals.groups, visit.legal, self.masked_bias, -1e30, 1e30)
    tabulate_sums(hidden, visible, visit.theta)
    if not self.all_binary:
        choose_in_groups(self, 0, rng, chains, visit.units)
    copy_noise(noise, <words*>self.noise)
    for _sweep in range(self.sweeps):
        resample_by_sums(hidden, visible, temperature, noise, chains, NULL)
        resample_by_sums(visible, hidden, temperature, noise, chains, fields)
        if not self.all_binary:
            choose_in_groups(self, temperature, rng, chains, visit.units)
    copy_noise(<words*>self.noise, noise)


cdef inline void copy_noise(words* target, const words* source) noexcept nogil:
    cdef int i
    for i in range(NOISE):
        target[i] = source[i]


cdef inline void draw_for_sweep(
    Layer hidden, Layer visible, float temperature, words* noise, lanes[2][SMALL][BLOCK_VECTORS] thresholds
) noexcept nogil:
    cdef int block
    for block in range(hidden.blocks):
        draw_thresholds(hidden, block, temperature, noise, thresholds[0][block])
    for block in range(visible.blocks):
        draw_thresholds(visible, block, temperature, noise, thresholds[1][block])


cdef inline void run_one_chain(Layer hidden, Layer visible, float temperature, words* noise, int sweeps) noexcept nogil:
    """Each half of a sweep waits for the one before, so the next sweep's thresholds are drawn meanwhile."""
    cdef int sweep, block
    cdef lanes[2][SMALL][BLOCK_VECTORS] thresholds
    draw_for_sweep(hidden, visible, temperature, noise, thresholds)
    for sweep in range(sweeps):
        for block in range(hidden.blocks):
            switch_block(hidden, visible, 0, block, thresholds[0][block], NULL)
        for block in range(visible.blocks):
            switch_block(visible, hidden, 0, block, thresholds[1][block], NULL)
        if sweep + 1 < sweeps:
            draw_for_sweep(hidden, visible, temperature, noise, thresholds)


cdef inline void run_by_odds(
    Layer hidden, Layer visible, float temperature, words* noise, int sweeps, int chains
) noexcept nogil:
    cdef int v, _sweep
    cdef lanes[SMALL * BLOCK_VECTORS] field_odds, bias_odds
    for v in range(hidden.blocks * BLOCK_VECTORS):
        field_odds[v] = odds(-hidden.bias[v], temperature)
    for v in range(visible.blocks * BLOCK_VECTORS):
        bias_odds[v] = odds(-visible.bias[v], temperature)
    hidden.bias, visible.bias = field_odds, bias_odds
    for _sweep in range(sweeps):
        resample_by_odds(hidden, visible, noise, chains)
        resample_by_odds(visible, hidden, noise, chains)


cdef inline void run_small_chains(
    GibbsSampler self, int hidden_blocks, int visible_blocks, int units,
    const Visit* visit, float temperature, int chains,
) noexcept nogil:
    """For binary units and constant sizes, with which the compiler unrolls the loops."""
    cdef int _sweep
    cdef float* tables = on_stack(2 * SMALL * SMALL * BLOCK_TABLE)
    cdef Layer hidden = Layer(hidden_blocks, hidden_blocks * BLOCK, tables, self.hidden.bits, <lanes*>visit.field)
    cdef Layer visible = Layer(
        visible_blocks, units, tables + SMALL * SMALL * BLOCK_TABLE, self.visible.bits, <lanes*>visit.theta.action_bias
    )
    cdef words[NOISE] noise
    cdef bint as_odds = chains >= MANY_CHAINS and tabulate_odds(hidden, visible, visit.theta, temperature)
    if not as_odds:
        tabulate_sums(hidden, visible, visit.theta)
    copy_noise(noise, <words*>self.noise)
    if as_odds:
        run_by_odds(hidden, visible, temperature, noise, self.sweeps, chains)
    elif chains == 1:
        run_one_chain(hidden, visible, temperature, noise, self.sweeps)
    else:
        for _sweep in range(self.sweeps):
            resample_by_sums(hidden, visible, temperature, noise, chains, NULL)
            resample_by_sums(visible, hidden, temperature, noise, chains, NULL)
    copy_noise(<words*>self.noise, noise)


@cython.final
cdef class GibbsSampler:
    def __cinit__(self, Signals signals not None, int hidden, int sweeps):
        self.memory, self.signals, self.sweeps = Memory(), signals, sweeps
        self.all_binary = all([signals.group[g].binary for g in range(signals.groups)])
        self.hidden.blocks, self.visible.blocks = padded(hidden) // BLOCK, padded(signals.units) // BLOCK
        self.hidden.units, self.visible.units = padded(hidden), signals.units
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
        start_chains(self.visible, rng, count)
        if visit.legal != NULL or not self.all_binary or hidden > SMALL or hidden < visible:
            run_any_chains(self, visit, temperature, rng, count)
        elif hidden == 1:
            run_small_chains(self, 1, 1, self.visible.units, visit, temperature, count)
        elif self.visible.units == 14:  # the octopus's
            run_small_chains(self, 2, 1, 14, visit, temperature, count)
        elif visible == 1:
            run_small_chains(self, 2, 1, self.visible.units, visit, temperature, count)
        else:
            run_small_chains(self, 2, 2, self.visible.units, visit, temperature, count)
        spell_out_bits(self, count, visit.units)
