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
from ebrl.kernels.memory cimport padded, to_array
from ebrl.kernels.random cimport categorical, uniform
from ebrl.kernels.signals cimport Group
from ebrl.policies.heess.layered cimport spell_out
from ebrl.policies.weights cimport Term, Weights, affine, new_dense, sparse_add


cdef inline void output_logits(Weights theta, const lanes* hidden, lanes* products, float* logits) noexcept nogil:
    """W_a h + b_a."""
    cdef int unit, v, j
    cdef lanes partial
    cdef const lanes* row
    for unit in range(theta.units):
        row = <const lanes*>(theta.action_rows + unit * theta.stride)
        for v in range(BLOCK_VECTORS):
            partial = row[v] * hidden[v]
            for j in range(1, theta.stride // BLOCK):
                partial = partial + row[j * BLOCK_VECTORS + v] * hidden[j * BLOCK_VECTORS + v]
            products[unit * BLOCK_VECTORS + v] = partial
    for j in range(padded(theta.units) // LANES):
        (<lanes*>logits)[j] = block_sums(products + j * BLOCK) + (<lanes*>theta.action_bias)[j]


cdef inline void normalise(const Group* group, int groups, int units, float* p) noexcept nogil:
    """From logits to probabilities, in place: a sigmoid for a binary unit (eq. 24), a softmax for a group."""
    cdef int g, k
    cdef float best, total
    cdef float* own
    for g in range(groups):
        own = p + group[g].first_unit
        if group[g].binary:
            own[0] = min(own[0], 40)
            continue
        best = own[0]
        for k in range(1, group[g].choices):
            best = max(best, own[k])
        for k in range(group[g].choices):
            own[k] -= best
    for k in range(padded(units) // LANES):  # the floor keeps later products clear of the subnormal numbers
        (<lanes*>p)[k] = exp_lanes(maximum((<lanes*>p)[k], splat(-40))) * ones_below(units - k * LANES)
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


@cython.final
cdef class Network(LayeredPolicy):
    """An `output` holds the probability of each action unit."""

    def __cinit__(self, interface, architecture):
        self.products = self.memory.floats(padded(self.signals.units) * BLOCK)
        self.choice_probabilities = self.memory.doubles(self.signals.units)
        self.zeros = self.memory.floats(self.weights.stride)
        self.allocate_output(&self.error)

    cdef int allocate_output(self, Sparse* output) except -1:
        output[0] = new_dense(self.memory, self.signals.units)
        return 0

    cdef void forward(self, Visit* visit, Sparse* output) noexcept nogil:
        """Eqs. 24 and 25."""
        cdef int j
        cdef lanes* hidden = <lanes*>visit.hidden
        affine(visit.hidden, self.weights.hidden_bias, self.weights.state_rows, &visit.state, self.weights.stride)
        for j in range(self.weights.stride // LANES):
            hidden[j] = sigmoid(hidden[j]) * (<lanes*>self.hidden_mask)[j]
        output_logits(self.weights, hidden, <lanes*>self.products, output.value)
        normalise(self.signals.group, self.signals.groups, self.signals.units, output.value)

    cdef void choose(self, Visit* visit, const Sparse* output) noexcept nogil:
        """Eq. 23."""
        cdef int g, k
        cdef const Group* group
        for g in range(self.signals.groups):
            group = &self.signals.group[g]
            if group.binary:
                self.action[g] = uniform(&self.rng) < output.value[group.first_unit]
                continue
            for k in range(group.choices):
                self.choice_probabilities[k] = output.value[group.first_unit + k]
            self.action[g] = categorical(&self.rng, self.choice_probabilities, group.choices)
        spell_out(self.signals.group, self.signals.groups, self.action, visit.units)
        self.draws += 1

    cdef void sample_at(self, Visit* visit, int count) noexcept nogil:
        self.forward(visit, &self.error)
        self.choose(visit, &self.error)

    cdef void mean_features(self, const Visit* visit, const Sparse* output, Phi* phi) noexcept nogil:
        """Our reading of the appendix's energy-based f(s): the RBM's phi, at the mean action."""
        cdef int j
        phi.state, phi.state_weight, phi.count = &visit.state, 1, 1
        phi.terms[0] = Term(1, output, visit.hidden)
        for j in range(self.weights.stride // LANES):
            (<lanes*>phi.hidden)[j] = (<lanes*>visit.hidden)[j]

    cdef void compute_score(self, const Visit* visit, const Sparse* output, Phi* psi) noexcept nogil:
        """The gradient of log pi for the action taken, by back-propagation."""
        cdef int j
        cdef lanes h
        for j in range(output.count):
            self.error.value[j] = -output.value[j]
        sparse_add(self.error.value, 1, visit.units)
        psi.state, psi.state_weight, psi.count = &visit.state, 0, 1
        psi.terms[0] = Term(1, &self.error, visit.hidden)
        affine(psi.hidden, self.zeros, self.weights.action_rows, &self.error, self.weights.stride)
        for j in range(self.weights.stride // LANES):
            h = (<lanes*>visit.hidden)[j]
            (<lanes*>psi.hidden)[j] = h * (splat(1) - h) * (<lanes*>psi.hidden)[j]

    def marginals(self, state):
        """Of each group's choices. The groups are independent."""
        self.forward(self.visit_of(state), &self.error)
        p = to_array(self.error.value, self.signals.units, "f").astype(float)
        groups = self.interface.groups
        return [np.array([1 - p[first], p[first]]) if binary else p[first:first + n] for first, n, binary in groups]

    def probabilities(self, state):
        self.require_enumerable()
        joint = np.ones(1)
        for marginal in self.marginals(state):
            joint = np.outer(joint, marginal).ravel()
        return joint / joint.sum()

    def greedy(self, state, mask=None):
        for g, marginal in enumerate(self.marginals(state)):
            self.action[g] = marginal.argmax()
        return self.signals.flat_action(self.action)

    def entropy(self, state, mask=None):
        return sum(map(entropy_of, self.marginals(state)))

    def score(self, state, action):
        """psi(s, a), the gradient of log pi(a; s) with respect to `theta`."""
        cdef Visit* visit = self.visit_of(state)
        cdef Weights scratch = Weights(self.weights.inputs, self.weights.units, self.weights.hidden)
        cdef Phi psi
        scratch.allocate(&psi, 1)
        self.take_action(visit, action)
        self.forward(visit, &self.error)
        self.compute_score(visit, &self.error, &psi)
        return self.unfold(&psi, scratch)
