"""EQNAC: natural actor-critic with the linear action value Q(s, a) = phi(s, a)'w (Heess et al., Algorithm 4.2)."""

from ebrl.learners.heess.agents import rbm_for

from ebrl.kernels.numbers cimport mask, number, only
from ebrl.learners.heess.actor cimport dot_w
from ebrl.learners.heess.actor_critic cimport ActorCritic
from ebrl.learners.heess.agents cimport ActorCriticAgent
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.rbm cimport condition, infer, mean_features
from ebrl.policies.heess.visits cimport Draws

cimport cython


cdef class EQNACAgent(ActorCriticAgent):
    def __init__(self, algorithm, interface, settings, seed):
        super().__init__(algorithm, rbm_for(interface, settings), settings, seed)


@cython.final
cdef class EQNAC(ActorCritic):
    Member = EQNACAgent

    cdef Phis phi, phi_next

    cdef void update(self, number reward, mask continues) noexcept nogil:
        """Line 6 has drawn the next action. It misprints s_t for the next state."""
        cdef Draws taken = Draws(0, 1)
        condition(&self.now)
        infer(&self.now, taken)
        infer(&self.next, taken)
        mean_features(&self.now, taken, &self.phi)
        mean_features(&self.next, taken, &self.phi_next)
        cdef number alpha = self.critic_rate(&self.phi)
        cdef number q = dot_w(&self.actors, &self.phi)
        cdef number next_q = only(continues, dot_w(&self.actors, &self.phi_next))

        self.update_average_reward(reward, alpha)  # line 7
        cdef number delta = self.td_error(reward, q, next_q)  # line 8
        self.update_w(alpha * delta, &self.phi)  # line 9
        self.update_theta()  # line 10
        self.end_step(delta, delta)

    def __init__(self, agent):
        super().__init__(agent)
        self.phi, self.phi_next = self.make_phis(1), self.make_phis(1)
