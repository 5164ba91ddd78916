"""EQNAC: natural actor-critic with the linear action value Q(s, a) = phi(s, a)'w (Heess et al., Algorithm 4.2)."""

from ebrl.learners.heess.extensions import extensions_for
from ebrl.learners.heess.layered_learner import rbm_for

from ebrl.learners.heess.actor_critic cimport ActorCritic
from ebrl.learners.agent cimport note_error
from ebrl.policies.heess.rbm cimport RBM
from ebrl.policies.weights cimport Phi

cimport cython


@cython.final
cdef class EQNAC(ActorCritic):
    cdef RBM rbm
    cdef Phi phi, phi_next

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        self.rbm = rbm_for(interface, settings)
        self.adopt(self.rbm, settings, seed, 1)
        self.rbm.weights.allocate(&self.phi, 1)
        self.rbm.weights.allocate(&self.phi_next, 1)
        self.ours = extensions_for(settings, self.rbm.weights, self.rbm.weights)

    cdef void update(self, double reward, bint continues) noexcept nogil:
        """Line 6 has drawn the next action. It misprints s_t for the next state."""
        cdef double alpha, delta, q, next_q = 0
        self.rbm.condition(&self.now)
        self.rbm.infer(&self.now, 0, 1)
        self.rbm.mean_features(&self.now, 0, 1, &self.phi)
        q, alpha = self.actor.dot_w(&self.phi), self.critic_rate(&self.phi)
        if continues:
            self.rbm.infer(&self.next, 0, 1)
            self.rbm.mean_features(&self.next, 0, 1, &self.phi_next)
            next_q = self.actor.dot_w(&self.phi_next)

        self.update_average_reward(reward, alpha)  # line 7
        delta = self.td_error(reward, q, next_q)  # line 8
        self.update_w(alpha * delta, &self.phi)  # line 9
        self.update_theta(delta)  # line 10
        note_error(self, delta)
