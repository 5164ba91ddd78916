"""The feed-forward baseline (Heess et al., appendix A): deterministic hidden units, independent action groups."""

import numpy as np

from ebrl.policies.compiled import entropy_of

cimport cython

from ebrl.kernels.lanes cimport (
    BLOCK,
    BLOCK_VECTORS,
    LANES,
    block_sums,
    exp_lanes,
    lanes,
    maximum,
    ones_below,
    sigmoid,
    splat,
)
from ebrl.kernels.memory cimport Memory, padded, to_array
from ebrl.kernels.random cimport categorical, uniform
from ebrl.kernels.signals cimport Group
from ebrl.kernels.sizes cimport Form, Sizes, spans, with_common_sizes
from ebrl.policies.heess.phi cimport Phi, Term, new_phis
from ebrl.policies.heess.rows cimport SPAN_VECTORS, copy_span, span_of, sparse_add, state_field, sum_rows
from ebrl.policies.heess.visits cimport bar_illegal_units, spell_out
from ebrl.policies.heess.weights cimport Weights
from ebrl.policies.sparse cimport new_dense


cdef inline void output_logits(
    const Weights* theta, const lanes* hidden, lanes* products, float* logits, int stride
) noexcept nogil:
    """W_a h + b_a."""
    cdef int unit, v, j
    cdef lanes partial
    cdef const lanes* row
    for unit in range(theta.units):
        row = <const lanes*>(theta.action_rows + unit * stride)
        for v in range(BLOCK_VECTORS):
            partial = row[v] * hidden[v]
            for j in range(1, stride // BLOCK):
                partial = partial + row[j * BLOCK_VECTORS + v] * hidden[j * BLOCK_VECTORS + v]
            products[unit * BLOCK_VECTORS + v] = partial
    for j in range(padded(theta.units) // LANES):
        (<lanes*>logits)[j] = block_sums(products + j * BLOCK) + (<lanes*>theta.action_bias)[j]


cdef inline void centre_logits(const Group* group, int groups, float* logits) noexcept nogil:
    """Keeps their exponentials in range."""
    cdef int g, k
    cdef float best
    cdef float* own
    for g in range(groups):
        own = logits + group[g].first_unit
        if group[g].binary:
            own[0] = min(own[0], 40)
            continue
        best = own[0]
        for k in range(1, group[g].choices):
            best = max(best, own[k])
        for k in range(group[g].choices):
            own[k] -= best


cdef inline void exponentiate(lanes* logits, int units) noexcept nogil:
    cdef int k
    for k in range(padded(units) // LANES):  # the floor keeps later products clear of the subnormal numbers
        logits[k] = exp_lanes(maximum(logits[k], splat(-40))) * ones_below(units - k * LANES)


cdef inline void normalise(const Group* group, int groups, float* p) noexcept nogil:
    """From exponentials to probabilities, in place: a sigmoid for a binary unit (eq. 24), a softmax for a group."""
    cdef int g, k
    cdef float total
    cdef float* own
    for g in range(groups):
        own = p + group[g].first_unit
        if group[g].binary:
            own[0] /= 1 + own[0]
            continue
        total = 0
        for k in range(group[g].choices):
            total += own[k]
        for k in range(group[g].choices):
            own[k] /= total


cdef inline void forward_each(const Visits* visits, Sizes sizes) noexcept nogil:
    cdef const Group* group = (<Network>visits.of[0].policy).signals.group
    cdef int run, j, groups = (<Network>visits.of[0].policy).signals.groups
    cdef Visit* visit
    cdef lanes* hidden
    for run in range(visits.runs):
        visit = visits.of[run]
        state_field(visit.hidden, visit.theta[0], &visit.state, sizes)
    for run in range(visits.runs):
        hidden = <lanes*>visits.of[run].hidden
        for j in range(sizes.stride // LANES):
            hidden[j] = sigmoid(hidden[j]) * (<lanes*>visits.hidden_mask)[j]
    for run in range(visits.runs):
        visit, hidden = visits.of[run], <lanes*>visits.of[run].hidden
        output_logits(visit.theta, hidden, <lanes*>(<Network>visit.policy).products, visit.output.value, sizes.stride)
    for run in range(visits.runs):
        visit = visits.of[run]
        if visit.legal != NULL:
            bar_illegal_units(group, groups, visit.legal, visit.output.value, -1e30, 1e30)
        centre_logits(group, groups, visit.output.value)
    for run in range(visits.runs):
        exponentiate(<lanes*>visits.of[run].output.value, visits.of[run].output.count)
    for run in range(visits.runs):
        visit = visits.of[run]
        normalise(group, groups, visit.output.value)
        if visit.legal != NULL:
            bar_illegal_units(group, groups, visit.legal, visit.output.value, 0, 1)


cdef void forward(const Visits* visits) noexcept nogil:
    """Eqs. 24 and 25: sets each visit's hidden activities and its output."""
    with_common_sizes(visits.sizes, forward_each, visits)


cdef inline Sizes with_outputs(const Visits* visits) noexcept nogil:
    """The sizes of a Phi that holds a value for each action unit in place of an action."""
    return Sizes(visits.sizes.stride, 0, visits.sizes.state, Form(0, visits.of[0].output.count))


cdef void mean_features(const Visits* visits, Phis* phi) noexcept nogil:
    """Our reading of the appendix's energy-based f(s): the RBM's phi, at the mean action."""
    cdef int run, j
    cdef const Visit* visit
    phi.runs, phi.sizes = visits.runs, with_outputs(visits)
    for run in range(visits.runs):
        visit = visits.of[run]
        phi.of[run].state, phi.of[run].state_weight, phi.of[run].count = &visit.state, 1, 1
        phi.of[run].terms[0] = Term(1, &visit.output, visit.hidden)
        for j in range(visits.sizes.stride // LANES):
            (<lanes*>phi.of[run].hidden)[j] = (<lanes*>visit.hidden)[j]


cdef inline void score_each(const Visits* visits, Phis* psis, Sizes sizes) noexcept nogil:
    cdef int run, j
    cdef const Visit* visit
    cdef Sparse* error
    cdef Phi* psi
    cdef lanes h
    cdef lanes[SPAN_VECTORS] sums
    for run in range(visits.runs):
        visit, error = visits.of[run], &(<Network>visits.of[run].policy).error
        for j in range(padded(error.count) // LANES):
            (<lanes*>error.value)[j] = -(<lanes*>visit.output.value)[j]
        sparse_add(error.value, 1, visit.units, sizes.action)
    for run in range(visits.runs):
        visit, error, psi = visits.of[run], &(<Network>visits.of[run].policy).error, &psis.of[run]
        psi.state, psi.state_weight, psi.count = &visit.state, 0, 1
        psi.terms[0] = Term(1, error, visit.hidden)
        for j in range(spans(sizes)):
            sum_rows(sums, visit.theta.action_rows, error, Form(0, error.count), j, sizes)
            copy_span(span_of(psi.hidden, j, sizes), sums, sizes)
        for j in range(sizes.stride // LANES):
            h = (<lanes*>visit.hidden)[j]
            (<lanes*>psi.hidden)[j] = h * (splat(1) - h) * (<lanes*>psi.hidden)[j]


cdef void compute_score(const Visits* visits, Phis* psi) noexcept nogil:
    """The gradient of log pi for the action taken, by back-propagation."""
    psi.runs, psi.sizes = visits.runs, with_outputs(visits)
    with_common_sizes(visits.sizes, score_each, visits, psi)


@cython.final
cdef class Network(LayeredPolicy):
    def __cinit__(self, interface, architecture):
        interface.refuse_constraints("the network, whose action parts are independent,")
        self.products = self.memory.floats(padded(self.signals.units) * BLOCK)
        self.choice_probabilities = self.memory.doubles(self.signals.units)
        self.error = new_dense(self.memory, self.signals.units)

    cdef void choose(self, Visit* visit) noexcept nogil:
        """Eq. 23."""
        cdef int g, k
        cdef const Group* group
        for g in range(self.signals.groups):
            group = &self.signals.group[g]
            if group.binary:
                self.action[g] = uniform(&self.rng) < visit.output.value[group.first_unit]
                continue
            for k in range(group.choices):
                self.choice_probabilities[k] = visit.output.value[group.first_unit + k]
            self.action[g] = categorical(&self.rng, self.choice_probabilities, group.choices)
        spell_out(self.signals.group, self.signals.groups, self.action, visit.units)
        if visit.legal != NULL:
            self.keep_to_mask(visit)
        self.draws += 1

    cdef void sample_at(self, const Visits* visits, int count) noexcept nogil:
        cdef int run
        forward(visits)
        for run in range(visits.runs):
            (<Network>visits.of[run].policy).choose(visits.of[run])

    def marginals(self, state, mask=None):
        """Of each group's choices. The groups are independent."""
        forward(self.visit_of(state, mask))
        p = to_array(self.visit.output.value, self.signals.units, "f").astype(float)
        groups = self.interface.groups
        return [np.array([1 - p[first], p[first]]) if binary else p[first:first + n] for first, n, binary in groups]

    def probabilities(self, state, mask=None):
        self.require_enumerable()
        joint = np.ones(1)
        for marginal in self.marginals(state, mask):
            joint = (joint[:, None] * marginal).ravel()
        return joint / joint.sum()

    def greedy(self, state, mask=None):
        for g, marginal in enumerate(self.marginals(state, mask)):
            self.action[g] = marginal.argmax()
        return self.signals.flat_action(self.action)

    def entropy(self, state, mask=None):
        return sum(map(entropy_of, self.marginals(state, mask)))

    def score(self, state, action, mask=None):
        """psi(s, a), the gradient of log pi(a; s) with respect to `theta`."""
        cdef Memory memory = Memory()
        cdef Phis psi = new_phis(memory, 1, self.weights.stride, 1)
        forward(self.visit_of(state, mask))
        self.take_action(action)
        compute_score(&self.alone, &psi)
        return self.unfold(&psi)
