"""ENATDAC: natural TD actor-critic with sampled compatible features (Heess et al., section 3.1).

At each state it draws the action a, then K samples a', L samples a'' and M samples a''' for the state features.
"""

from ebrl.learners.heess.agents import rbm_for
from ebrl.learners.heess.state_features import FIXED_FEATURES

from ebrl.kernels.numbers cimport lane, mask, number
from ebrl.kernels.sizes cimport any_sizes
from ebrl.kernels.state cimport State
from ebrl.learners.heess.actor cimport dot_w
from ebrl.learners.heess.actor_critic cimport ActorCritic
from ebrl.learners.heess.agents cimport ActorCriticAgent
from ebrl.learners.heess.extensions cimport Extensions
from ebrl.learners.heess.state_features cimport StateFeatures
from ebrl.learners.team cimport Turn
from ebrl.policies.heess.phi cimport Phi, Phis
from ebrl.policies.heess.rbm cimport condition, estimate_score, infer, mean_features
from ebrl.policies.heess.visits cimport Draws, Visit, Visits
from ebrl.policies.sparse cimport keep_sparse, new_sparse

cimport cython


@cython.final
cdef class ENATDACAgent(ActorCriticAgent):
    cdef Draws for_psi1, for_psi2, for_f
    cdef StateFeatures fixed  # None where the state features are energy-based

    def __init__(self, algorithm, interface, settings, seed):
        energy_based = settings.state_features == "energy"
        counts = settings.samples_k, settings.samples_l, settings.samples_m if energy_based else 0
        firsts = (1, 1, 1) if settings.reuse_samples else (1, 1 + counts[0], 1 + counts[0] + counts[1])
        self.for_psi1, self.for_psi2 = Draws(firsts[0], counts[0]), Draws(firsts[1], counts[1])
        self.for_f = Draws(firsts[2], counts[2])
        draws = 1 + (max(counts) if settings.reuse_samples else sum(counts))
        super().__init__(algorithm, rbm_for(interface, settings), settings, seed, draws)
        if energy_based:
            self.add_state_value(interface.inputs, interface.units, settings.hidden)
            return
        self.fixed = FIXED_FEATURES[settings.state_features](interface, settings, seed)
        self.add_state_value(self.fixed.size, 0, 0)
        self.now.features = new_sparse(self.memory, self.fixed.capacity)
        self.next.features = new_sparse(self.memory, self.fixed.capacity)

    def keep(self, State state not None):
        super().keep(state)
        if self.fixed is not None:
            keep_sparse(state.within("features"), &self.now.features, self.fixed.capacity, self.fixed.size)


cdef void fixed_features(const Visits* visits, Phis* f) noexcept nogil:
    """With no hidden units and no actions, what is left of a Phi is a plain sparse vector."""
    cdef int run
    f.runs, f.sizes = visits.runs, any_sizes(0)
    for run in range(visits.runs):
        f.of[run] = Phi(&visits.of[run].features, NULL, NULL, 1, 0)


@cython.final
cdef class ENATDAC(ActorCritic):
    Member = ENATDACAgent

    cdef Draws for_psi1, for_psi2, for_f
    cdef Phis f, f_next, psi1, psi2
    cdef bint is_energy_based

    cdef void update(self, number reward, mask continues) noexcept nogil:
        condition(&self.now)
        infer(&self.now, Draws(0, self.draws_per_state))

        # Eq. 21: the state features
        if self.is_energy_based:
            infer(&self.next, self.for_f)
            mean_features(&self.now, self.for_f, &self.f)
            mean_features(&self.next, self.for_f, &self.f_next)
        else:
            fixed_features(&self.now, &self.f)
            fixed_features(&self.next, &self.f_next)

        # Eq. 18: the average reward, the TD error and the state value
        cdef number alpha = self.critic_rate(&self.f)
        cdef number delta = self.update_state_value(reward, alpha, &self.f, &self.f_next, continues)

        # Eq. 20: the natural gradient, from two independent estimates of the score
        estimate_score(&self.now, self.for_psi1, &self.psi1)
        estimate_score(&self.now, self.for_psi2, &self.psi2)
        cdef number error = delta - dot_w(&self.actors, &self.psi1)
        self.update_w(alpha * error, &self.psi2)

        # Ours, not the paper's
        cdef int run
        for run in range(self.extended_runs):
            (<Extensions>self.ours[run]).credit_earlier_actions(lane(alpha * delta, run), &self.psi2.of[run])

        # Eq. 16: the policy
        self.update_theta()
        self.end_step(delta, error)

    cdef void draw(self, const Turn* turns, const Visits* visits) noexcept nogil:
        cdef int i, run
        cdef Visit* visit
        ActorCritic.draw(self, turns, visits)
        for i in range(0 if self.is_energy_based else visits.runs):
            run, visit = visits.lane[i], visits.of[i]
            (<ENATDACAgent>self.agents[run]).fixed.encode(turns[run].observation, &visit.state, &visit.features)

    def __init__(self, ENATDACAgent agent not None):
        super().__init__(agent)
        self.for_psi1, self.for_psi2, self.for_f = agent.for_psi1, agent.for_psi2, agent.for_f
        self.is_energy_based = agent.fixed is None
        self.f, self.f_next = self.make_phis(self.for_f.count), self.make_phis(self.for_f.count)
        self.psi1, self.psi2 = self.make_phis(1 + self.for_psi1.count), self.make_phis(1 + self.for_psi2.count)
