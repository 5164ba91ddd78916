"""The conditional restricted Boltzmann machine (Heess et al., eqs. 2 to 4)."""

from ebrl.config import limits
from ebrl.policies.heess.architecture import AUTO_EXACT_ACTIONS
from ebrl.policies.heess.rbm_estimates import Conditioned

cimport cython

from ebrl.kernels.lanes cimport (
    BLOCK,
    BLOCK_VECTORS,
    LANES,
    exp_lanes,
    lanes,
    log_lanes,
    maximum,
    minus_abs,
    over_spans,
    sigmoid,
    splat,
    total,
)
from ebrl.kernels.memory cimport to_array
from ebrl.kernels.state cimport State
from ebrl.policies.weights cimport Term, affine, sparse_dot, sum_rows


cdef inline void add_terms(
    Weights theta, const Visit* visit, int first, int count, float weight, Phi* phi
) noexcept nogil:
    cdef int k
    for k in range(first, first + count):
        phi.terms[phi.count] = Term(weight, &visit.units[k], visit.hidden + k * theta.stride)
        phi.count += 1


cdef inline void sum_hidden(Weights theta, Phi* phi) noexcept nogil:
    cdef int j, k
    cdef lanes hidden
    for j in range(theta.stride // LANES):
        hidden = splat(0)
        for k in range(phi.count):
            hidden = hidden + splat(phi.terms[k].weight) * (<const lanes*>phi.terms[k].hidden)[j]
        (<lanes*>phi.hidden)[j] = hidden


cdef inline void infer_span(
    const float* rows, const float* mask, Visit* visit, int draw, int first, int stride, int span
) noexcept nogil:
    cdef int v
    cdef lanes[2 * BLOCK_VECTORS] x
    sum_rows(x, <lanes*>(visit.field + first), rows + first, &visit.units[draw], stride, span)
    for v in range(span // LANES):
        (<lanes*>(visit.hidden + draw * stride + first))[v] = sigmoid(x[v]) * (<const lanes*>(mask + first))[v]


cdef inline void softplus_span(
    float* result, const float* rows, const float* mask, const Visit* visit, int first, int stride, int span
) noexcept nogil:
    cdef int v
    cdef lanes[2 * BLOCK_VECTORS] x
    sum_rows(x, <lanes*>(visit.field + first), rows + first, visit.units, stride, span)
    for v in range(span // LANES):
        x[v] = maximum(splat(0), x[v]) + log_lanes(splat(1) + exp_lanes(minus_abs(x[v])))
        x[v] = x[v] * (<const lanes*>(mask + first))[v]
    result[0] += total(x, span // LANES)


@cython.final
cdef class RBM(LayeredPolicy):
    def __cinit__(self, interface, architecture):
        self.temperature = architecture.temperature
        self.exact = architecture.sampler == "exact" or (
            architecture.sampler == "auto" and interface.joint_actions <= AUTO_EXACT_ACTIONS
        )
        if self.exact:
            self.require_enumerable()
            self.enumerator = Enumerator(self.signals)
        else:
            self.gibbs = GibbsSampler(self.signals, architecture.hidden, architecture.gibbs_sweeps)
            self.gibbs.reserve(1)
        self.weights.allocate(&self.phi, 1)
        self.reseed(0)

    cdef int allocate(self, Visit* visit, int draws) except -1:
        if self.gibbs is not None:
            self.gibbs.reserve(draws)
        return LayeredPolicy.allocate(self, visit, draws)

    cdef void condition(self, Visit* visit) noexcept nogil:
        """Brings the state's input to the hidden units up to date with the weights."""
        affine(visit.field, self.weights.hidden_bias, self.weights.state_rows, &visit.state, self.weights.stride)

    cdef void sample_at(self, Visit* visit, int count) noexcept nogil:
        self.condition(visit)
        if self.exact:
            self.enumerator.weigh(self.weights, visit.field, self.temperature)
            self.enumerator.draw(&self.rng, count, visit.units)
        else:
            self.gibbs.draw(self.weights, visit.field, self.temperature, &self.rng, count, visit.units)
        self.draws += count

    cdef void infer(self, Visit* visit, int first, int count) noexcept nogil:
        """E[h | s, a] for these draws of a conditioned visit."""
        cdef int k
        for k in range(first, first + count):
            over_spans(self.weights.stride, infer_span, self.weights.action_rows, self.hidden_mask, visit, k)

    cdef float free_energy_of(self, const Visit* visit) noexcept nogil:
        """Eq. 3, for the action taken at a conditioned visit."""
        cdef float softplus = 0
        over_spans(self.weights.stride, softplus_span, &softplus, self.weights.action_rows, self.hidden_mask, visit)
        return (
            -sparse_dot(self.weights.state_bias, &visit.state)
            - sparse_dot(self.weights.action_bias, visit.units)
            - softplus
        )

    cdef void mean_features(self, const Visit* visit, int first, int count, Phi* phi) noexcept nogil:
        """The mean of phi(s, a) = -grad F(s, a) over these inferred draws (eq. 21)."""
        phi.state, phi.state_weight, phi.count = &visit.state, 1, 0
        add_terms(self.weights, visit, first, count, <float>1 / count, phi)
        sum_hidden(self.weights, phi)

    cdef void estimate_score(self, const Visit* visit, int first, int count, Phi* psi) noexcept nogil:
        """phi of the action taken, minus its mean over these inferred draws (eq. 20)."""
        psi.state, psi.state_weight, psi.count = &visit.state, 0, 0
        add_terms(self.weights, visit, 0, 1, 1, psi)
        add_terms(self.weights, visit, first, count, <float>-1 / count, psi)
        sum_hidden(self.weights, psi)

    cdef void activate(self, Visit* visit) noexcept nogil:
        self.sample_at(visit, 1)
        self.infer(visit, 0, 1)

    def keep(self, State state not None):
        super().keep(state)
        state.keep("temperature", &self.temperature, 1, "f")
        if not self.exact:
            state.keep("noise", self.gibbs.noise, 4 * BLOCK, "I")

    def at(self, state):
        self.condition(self.visit_of(state))
        field = to_array(self.visit.field, self.weights.hidden, "f")
        return Conditioned(self.interface.groups, self.architecture, field, self.arrays())

    def greedy(self, state, mask=None):
        is_enumerable = self.signals.joint_actions <= limits.ENUMERATED_ACTIONS
        return super().greedy(state) if is_enumerable else self.at(state).likeliest_action()

    def entropy(self, state, mask=None):
        is_enumerable = self.signals.joint_actions <= limits.ENUMERATED_ACTIONS
        return super().entropy(state) if is_enumerable else self.at(state).entropy()

    def diagnostics(self, states):
        found = super().diagnostics(states)
        if not self.exact:
            found["gibbs_autocorrelation"] = max([self.at(state).autocorrelation() for state in states[:4]])
        return found

    def reseed(self, key):
        super().reseed(key)
        if not self.exact:
            self.gibbs.seed(&self.rng)

    def probabilities(self, state):
        """Eq. 4 for every joint action, whichever sampler the policy acts with."""
        cdef Visit* visit = self.visit_of(state)
        if self.enumerator is None:
            self.require_enumerable()
            self.enumerator = Enumerator(self.signals)
        self.condition(visit)
        self.enumerator.weigh(self.weights, visit.field, self.temperature)
        return self.enumerator.probabilities()

    def free_energy(self, state, action):
        cdef Visit* visit = self.visit_of(state)
        self.take_action(visit, action)
        self.condition(visit)
        return self.free_energy_of(visit)

    def features(self, state, action):
        """phi(s, a), the gradient of -F(s, a) with respect to `theta`."""
        cdef Visit* visit = self.visit_of(state)
        if self.scratch is None:
            self.scratch = Weights(self.weights.inputs, self.weights.units, self.weights.hidden)
        self.take_action(visit, action)
        self.condition(visit)
        self.infer(visit, 0, 1)
        self.mean_features(visit, 0, 1, &self.phi)
        return self.unfold(&self.phi, self.scratch)
