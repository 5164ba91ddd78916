"""The conditional restricted Boltzmann machine (Heess et al., eqs. 2 to 4). Its equations work on a team's visits."""

from ebrl.config import limits
from ebrl.policies.heess.architecture import AUTO_EXACT_ACTIONS
from ebrl.policies.heess.rbm_estimates import Conditioned

cimport cython

from ebrl.kernels.lanes cimport (
    BLOCK,
    LANES,
    exp_lanes,
    lanes,
    log_lanes,
    maximum,
    minus_abs,
    odds_against,
    splat,
    total,
)
from ebrl.kernels.memory cimport Memory, to_array
from ebrl.kernels.numbers cimport lane, same, set_lane
from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport join_action
from ebrl.kernels.sizes cimport Sizes, any_sizes, spans, with_common_sizes
from ebrl.kernels.state cimport State
from ebrl.policies.compiled cimport MOST_RUNS
from ebrl.policies.heess.action_tables cimport new_split, new_tables, place_of
from ebrl.policies.heess.enumeration cimport draw, weigh
from ebrl.policies.heess.phi cimport Phi, Term, new_phis
from ebrl.policies.heess.rows cimport (
    ABREAST,
    SPAN_VECTORS,
    abreast,
    add_rows,
    add_rows_abreast,
    copy_span,
    row_span,
    span_of,
    sparse_dot,
    state_field,
)
from ebrl.policies.heess.visits cimport Visit, bar_illegal_units
from ebrl.policies.sparse cimport Sparse


cdef inline void condition_each(const Visits* visits, Sizes sizes) noexcept nogil:
    cdef int run
    cdef Visit* visit
    for run in range(visits.runs):
        visit = visits.of[run]
        state_field(visit.field, visit.theta[0], &visit.state, sizes)


cdef void condition(const Visits* visits) noexcept nogil:
    """Brings the state's input to the hidden units up to date with the weights."""
    with_common_sizes(visits.sizes, condition_each, visits)


cdef inline void hidden_inputs(lanes* x, const Visit* visit, int k, int span, Sizes sizes) noexcept nogil:
    """x = W_s' s + W_a' a + b_h, for draw k"""
    copy_span(x, span_of(visit.field, span, sizes), sizes)
    add_rows(x, visit.theta.action_rows, &visit.units[k], sizes.action, span, sizes)


cdef inline void infer_abreast(const Visit* visit, int first, const float* mask, int span, Sizes sizes) noexcept nogil:
    """Several draws of one run."""
    cdef int j, v, vectors = sizes.span // LANES
    cdef const Sparse* actions[ABREAST]
    cdef lanes[ABREAST][SPAN_VECTORS] x
    for j in range(ABREAST):
        actions[j] = &visit.units[first + j]
        copy_span(x[j], span_of(visit.field, span, sizes), sizes)
    add_rows_abreast(x, visit.theta.action_rows, actions, ABREAST, sizes.action, span, sizes)
    for j in range(ABREAST):
        for v in range(vectors):
            x[j][v] = span_of(mask, span, sizes)[v] / (splat(1) + odds_against(x[j][v]))
    for j in range(ABREAST):
        copy_span(row_span(visit.hidden, first + j, span, sizes), x[j], sizes)


cdef inline void infer_each(const Visits* visits, Draws draws, Sizes sizes) noexcept nogil:
    cdef int run, k, span, v, vectors = sizes.span // LANES
    cdef lanes* hidden
    cdef lanes[MOST_RUNS][SPAN_VECTORS] x
    cdef int times = abreast(sizes.action, draws.count)
    for run in range(visits.runs):
        for k in range(times):
            for span in range(spans(sizes)):
                infer_abreast(visits.of[run], draws.first + k * ABREAST, visits.hidden_mask, span, sizes)
    for k in range(draws.first + times * ABREAST, draws.first + draws.count):
        for span in range(spans(sizes)):
            for run in range(visits.runs):
                hidden_inputs(x[run], visits.of[run], k, span, sizes)
            for run in range(visits.runs):
                for v in range(vectors):
                    x[run][v] = odds_against(x[run][v])
            for run in range(visits.runs):
                hidden = row_span(visits.of[run].hidden, k, span, sizes)
                for v in range(vectors):
                    hidden[v] = span_of(visits.hidden_mask, span, sizes)[v] / (splat(1) + x[run][v])


cdef void infer(const Visits* visits, Draws draws) noexcept nogil:
    """E[h | s, a] for these draws of conditioned visits."""
    with_common_sizes(visits.sizes, infer_each, visits, draws)


cdef inline void free_energy_each(const Visits* visits, number* energies, Sizes sizes) noexcept nogil:
    """softplus(x) = max(x, 0) + log(1 + exp(-|x|)), with the exponentials and the logs in loops of their own."""
    cdef int run, span, v, vectors = sizes.span // LANES
    cdef const Visit* visit
    cdef lanes[MOST_RUNS][SPAN_VECTORS] x, rest
    cdef float[MOST_RUNS] softplus
    cdef float state_term, action_term
    for run in range(MOST_RUNS):
        softplus[run] = 0
    for span in range(spans(sizes)):
        for run in range(visits.runs):
            hidden_inputs(x[run], visits.of[run], 0, span, sizes)
            for v in range(vectors):
                rest[run][v] = splat(1) + exp_lanes(minus_abs(x[run][v]))
        for run in range(visits.runs):
            for v in range(vectors):
                x[run][v] = maximum(splat(0), x[run][v]) + log_lanes(rest[run][v])
                x[run][v] = x[run][v] * span_of(visits.hidden_mask, span, sizes)[v]
        for run in range(visits.runs):
            softplus[run] += total(x[run], vectors)
    for run in range(visits.runs):
        visit = visits.of[run]
        state_term = sparse_dot(visit.theta.state_bias, &visit.state, sizes.state)
        action_term = sparse_dot(visit.theta.action_bias, visit.units, sizes.action)
        set_lane(energies[0], run, -state_term - action_term - softplus[run])


cdef number free_energy(const Visits* visits) noexcept nogil:
    """Eq. 3, for the actions taken at conditioned visits."""
    cdef number energies = same(0)
    with_common_sizes(visits.sizes, free_energy_each, visits, &energies)
    return energies


cdef inline void combine_each(
    const Visits* visits, Draws draws, bint is_score, Phis* phis, Sizes sizes
) noexcept nogil:
    """The mean of phi over the draws. A score is phi of the action taken, minus that mean."""
    cdef int run, j, k
    cdef float weight = <float>(-1 if is_score else 1) / draws.count
    cdef const Visit* visit
    cdef Phi* phi
    cdef lanes hidden
    phis.runs, phis.sizes = visits.runs, visits.sizes
    for run in range(visits.runs):
        visit, phi = visits.of[run], &phis.of[run]
        phi.state, phi.state_weight, phi.count = &visit.state, not is_score, is_score + draws.count
        if is_score:
            phi.terms[0] = Term(1, visit.units, visit.hidden)
        for k in range(draws.count):
            j = draws.first + k
            phi.terms[is_score + k] = Term(weight, &visit.units[j], visit.hidden + j * sizes.stride)
        for j in range(sizes.stride // LANES):
            hidden = splat(0) + (<lanes*>visit.hidden)[j] if is_score else splat(0)
            for k in range(draws.first, draws.first + draws.count):
                hidden = hidden + splat(weight) * (<lanes*>(visit.hidden + k * sizes.stride))[j]
            (<lanes*>phi.hidden)[j] = hidden


cdef inline void combine(const Visits* visits, Draws draws, bint is_score, Phis* phis) noexcept nogil:
    if draws.count == 1 and visits.sizes.stride == BLOCK:
        combine_each(visits, Draws(draws.first, 1), is_score, phis, any_sizes(BLOCK))
    else:
        combine_each(visits, draws, is_score, phis, visits.sizes)


cdef void mean_features(const Visits* visits, Draws draws, Phis* phi) noexcept nogil:
    """The mean of phi(s, a) = -grad F(s, a) over these inferred draws (eq. 21)."""
    combine(visits, draws, False, phi)


cdef void estimate_score(const Visits* visits, Draws draws, Phis* psi) noexcept nogil:
    """phi of the action taken, minus its mean over these inferred draws (eq. 20)."""
    combine(visits, draws, True, psi)


cdef inline void count_draws(RBM rbm, int count) noexcept nogil:
    rbm.draws += count


@cython.final
cdef class RBM(LayeredPolicy):
    def __cinit__(self, interface, architecture):
        self.temperature = architecture.temperature
        most = limits.ENUMERATED_ACTIONS if interface.constraints else AUTO_EXACT_ACTIONS
        is_small = interface.joint_actions <= most
        self.exact = architecture.sampler == "exact" or (architecture.sampler == "auto" and is_small)
        if self.exact:
            self.prepare_to_enumerate()
        else:
            interface.refuse_constraints("Gibbs sampling")
            self.gibbs = GibbsSampler(self.signals, architecture.hidden, architecture.gibbs_sweeps)
            self.gibbs.reserve(1)
        self.reseed(0)

    cdef int prepare_to_enumerate(self) except -1:
        if self.allowed_actions is None:
            self.require_enumerable()
            self.split = new_split(self.memory, self.signals)
            self.tables = new_tables(self.memory, &self.split)
            self.allowed_actions = AllowedActions(self.interface, self.signals)
            self.flag_buffer = self.allowed_actions.new_flags()
        return 0

    cdef int allocate(self, Visit* visit, int draws) except -1:
        if self.gibbs is not None:
            self.gibbs.reserve(draws)
        return LayeredPolicy.allocate(self, visit, draws)

    cdef Tables* tables_for(self, const unsigned char* legal) noexcept nogil:
        self.tables.temperature = self.temperature
        if legal == NULL:
            self.tables.allowed = self.allowed_actions.under_constraints
        else:
            self.tables.allowed = self.allowed_actions.under(legal, self.flag_buffer)
        return &self.tables

    cdef void sample_at(self, const Visits* visits, int count) noexcept nogil:
        cdef Tables* tables[MOST_RUNS]
        cdef Random* rngs[MOST_RUNS]
        cdef Visit* visit
        cdef int run
        condition(visits)
        for run in range(visits.runs):
            visit = visits.of[run]
            count_draws(<RBM>visit.policy, count)
            rngs[run] = &(<RBM>visit.policy).rng
            if self.exact:
                tables[run] = (<RBM>visit.policy).tables_for(visit.legal)
                continue
            (<RBM>visit.policy).gibbs.draw(visit, (<RBM>visit.policy).temperature, rngs[run], count)
            if visit.legal != NULL:
                self.keep_to_mask(visit)
        if self.exact:
            weigh(&self.split, tables, visits)
            draw(&self.split, tables, rngs, visits, count)

    cdef double probability(self, const int* action) noexcept nogil:
        """At the state where the exact sampler last drew."""
        cdef int joint = join_action(self.signals.group, self.signals.groups, action)
        return <double>self.tables.weights[place_of(self.split, joint)] / self.tables.total

    cdef void activate(self, const Visits* visits) noexcept nogil:
        self.sample_at(visits, 1)
        infer(visits, Draws(0, 1))

    def keep(self, State state not None):
        super().keep(state)
        state.keep("temperature", &self.temperature, 1, "f")
        if not self.exact:
            state.keep("noise", self.gibbs.noise, 4 * BLOCK, "I")

    def at(self, state, mask=None):
        """Returns what can be estimated at this state without enumerating the actions."""
        cdef Memory memory = Memory()
        cdef float* barred = memory.floats(self.signals.units)
        condition(self.visit_of(state, mask))
        if self.visit.legal != NULL:
            bar_illegal_units(self.signals.group, self.signals.groups, self.visit.legal, barred, -1, 1)
        field = to_array(self.visit.field, self.weights.hidden, "f")
        barred_units = to_array(barred, self.signals.units, "f")
        return Conditioned(self.interface.groups, self.architecture, field, self.arrays(), barred_units)

    def greedy(self, state, mask=None):
        is_enumerable = self.signals.joint_actions <= limits.ENUMERATED_ACTIONS
        return super().greedy(state, mask) if is_enumerable else self.at(state, mask).likeliest_action()

    def entropy(self, state, mask=None):
        is_enumerable = self.signals.joint_actions <= limits.ENUMERATED_ACTIONS
        return super().entropy(state, mask) if is_enumerable else self.at(state, mask).entropy()

    def diagnostics(self, states):
        found = super().diagnostics(states)
        if not self.exact:
            found["gibbs_autocorrelation"] = max([self.at(state).autocorrelation() for state in states[:4]])
        return found

    def reseed(self, key):
        super().reseed(key)
        if not self.exact:
            self.gibbs.seed(&self.rng)

    def probabilities(self, state, mask=None):
        """Eq. 4 for every joint action, whichever sampler the policy acts with."""
        self.prepare_to_enumerate()
        condition(self.visit_of(state, mask))
        cdef Tables* tables = self.tables_for(self.visit.legal)
        cdef int joint, count = self.signals.joint_actions
        cdef Memory memory = Memory()
        cdef double* in_order = memory.doubles(count)
        cdef double summed = 0
        weigh(&self.split, &tables, &self.alone)
        for joint in range(count):
            in_order[joint] = tables.weights[place_of(self.split, joint)]
            summed += in_order[joint]
        for joint in range(count):
            in_order[joint] /= summed
        return to_array(in_order, count, "d")

    def free_energy(self, state, action):
        condition(self.visit_of(state))
        self.take_action(action)
        return lane(free_energy(&self.alone), 0)

    def features(self, state, action):
        """phi(s, a), the gradient of -F(s, a) with respect to `theta`."""
        cdef Memory memory = Memory()
        cdef Phis phi = new_phis(memory, 1, self.weights.stride, 1)
        condition(self.visit_of(state))
        self.take_action(action)
        infer(&self.alone, Draws(0, 1))
        mean_features(&self.alone, Draws(0, 1), &phi)
        return self.unfold(&phi)
