"""ENATDAC: natural TD actor-critic with sampled compatible features (Heess et al., section 3.1).

At each state it draws the action a, then K samples a', L samples a'' and M samples a''' for the state features.
"""

from ebrl.learners.heess.extensions import extensions_for
from ebrl.learners.heess.layered_learner import rbm_for
from ebrl.learners.heess.state_features import FIXED_FEATURES

from ebrl.kernels.signals cimport Observation
from ebrl.kernels.state cimport State
from ebrl.learners.heess.actor_critic cimport NATDAC
from ebrl.learners.heess.state_features cimport StateFeatures
from ebrl.policies.heess.rbm cimport RBM
from ebrl.policies.weights cimport Phi, Sparse, Weights, keep_sparse, new_sparse

cimport cython


cdef struct Draws:
    int first, count


@cython.final
cdef class ENATDAC(NATDAC):
    cdef RBM rbm
    cdef Draws for_psi1, for_psi2, for_f
    cdef Phi psi1, psi2
    cdef StateFeatures fixed  # None where the state features are energy-based
    cdef Sparse fixed_f, fixed_f_next

    cdef void update(self, double reward, bint continues) noexcept nogil:
        self.rbm.condition(&self.now)
        self.rbm.infer(&self.now, 0, self.draws_per_state)

        # Eq. 21: the state features
        if self.fixed is None:
            self.rbm.mean_features(&self.now, self.for_f.first, self.for_f.count, &self.f)
            if continues:
                self.rbm.infer(&self.next, self.for_f.first, self.for_f.count)
                self.rbm.mean_features(&self.next, self.for_f.first, self.for_f.count, &self.f_next)

        # Eq. 18: the average reward, the TD error and the state value
        cdef double alpha = self.critic_rate(&self.f)
        cdef double delta = self.update_state_value(reward, alpha, continues)

        # Eq. 20: the natural gradient, from two independent estimates of the score
        self.rbm.estimate_score(&self.now, self.for_psi1.first, self.for_psi1.count, &self.psi1)
        self.rbm.estimate_score(&self.now, self.for_psi2.first, self.for_psi2.count, &self.psi2)
        cdef double error = delta - self.actor.dot_w(&self.psi1)
        self.update_w(alpha * error, &self.psi2)

        # Ours, not the paper's
        if self.ours is not None:
            self.ours.credit_earlier_actions(self.actor, alpha * delta, &self.psi2)

        # Eq. 16: the policy
        self.update_theta(error)

    cdef void arrive(self, const Observation* observation) noexcept nogil:
        NATDAC.arrive(self, observation)
        if self.fixed is not None:
            self.fixed.encode(observation, &self.next.state, &self.fixed_f_next)

    cdef void move_on(self, int* action) noexcept nogil:
        NATDAC.move_on(self, action)
        self.fixed_f, self.fixed_f_next = self.fixed_f_next, self.fixed_f

    def keep(self, State state not None):
        super().keep(state)
        if self.fixed is not None:
            keep_sparse(state.within("features"), &self.fixed_f, self.fixed.capacity, self.fixed.size)

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        self.rbm = rbm_for(interface, settings)
        energy_based = settings.state_features == "energy"
        counts = settings.samples_k, settings.samples_l, settings.samples_m if energy_based else 0
        firsts = (1, 1, 1) if settings.reuse_samples else (1, 1 + counts[0], 1 + counts[0] + counts[1])
        self.for_psi1, self.for_psi2 = Draws(firsts[0], counts[0]), Draws(firsts[1], counts[1])
        self.for_f = Draws(firsts[2], counts[2])
        self.adopt(self.rbm, settings, seed, 1 + (max(counts) if settings.reuse_samples else sum(counts)))

        cdef Weights theta = self.rbm.weights
        theta.allocate(&self.psi1, 1 + self.for_psi1.count)
        theta.allocate(&self.psi2, 1 + self.for_psi2.count)
        if energy_based:
            self.v = Weights(theta.inputs, theta.units, theta.hidden)
            self.v.allocate(&self.f, self.for_f.count)
            self.v.allocate(&self.f_next, self.for_f.count)
        else:  # with no hidden units and no actions, what is left of a Phi is a plain sparse vector
            self.fixed = FIXED_FEATURES[settings.state_features](interface, settings, seed)
            self.v = Weights(self.fixed.size, 0, 0)
            self.fixed_f = new_sparse(self.memory, self.fixed.capacity)
            self.fixed_f_next = new_sparse(self.memory, self.fixed.capacity)
            self.f, self.f_next = Phi(&self.fixed_f, NULL, 1, 0, NULL), Phi(&self.fixed_f_next, NULL, 1, 0, NULL)
        self.ours = extensions_for(settings, theta, self.v, self.rbm.enumerator)
