"""EQNAC: natural actor-critic with the linear action value Q(s, a) = phi(s, a)'w (Heess et al., Algorithm 4.2)."""

from ebrl.learners.layered_learner import rbm_for

from ebrl.kernels.signals cimport Observation
from ebrl.learners.actor_critic cimport ActorCritic
from ebrl.policies.layered cimport Visit
from ebrl.policies.rbm cimport RBM
from ebrl.policies.weights cimport Phi

cimport cython


@cython.final
cdef class EQNAC(ActorCritic):
    cdef RBM rbm
    cdef Phi phi

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        self.rbm = rbm_for(interface, settings)
        self.adopt(self.rbm, settings, seed, 1)
        self.rbm.weights.allocate(&self.phi, 1)

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        cdef double alpha, delta, q, next_q = 0
        if observation != NULL:
            self.arrive(observation)  # line 6, which misprints s_t for the next state
            next_q = self.action_value(&self.next)
        self.rbm.condition(&self.now)
        q = self.action_value(&self.now)
        alpha = self.critic_rate(&self.phi)

        delta = self.excess_reward(reward, alpha) + self.gamma * next_q - q  # lines 7 and 8
        self.forget()
        self.actor.add_to_w(alpha * delta, &self.phi)  # line 9
        self.step_actor(delta)  # line 10
        self.move_on(action)
        return 0

    cdef double action_value(self, Visit* visit) noexcept nogil:
        """Leaves the visit's features in `phi`."""
        self.rbm.infer(visit, 0, 1)
        self.rbm.mean_features(visit, 0, 1, &self.phi)
        return self.actor.dot_w(&self.phi)
