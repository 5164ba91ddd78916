"""The baseline: NATDAC on a feed-forward network, whose score is exact (Heess et al., appendix A)."""

from ebrl.policies.heess.architecture import NetworkArchitecture

from ebrl.kernels.numbers cimport mask, number
from ebrl.learners.heess.actor cimport dot_w
from ebrl.learners.heess.actor_critic cimport ActorCritic
from ebrl.learners.heess.agents cimport ActorCriticAgent
from ebrl.policies.heess.network cimport Network, compute_score, forward, mean_features
from ebrl.policies.heess.phi cimport Phis

cimport cython


cdef class NetworkAgent(ActorCriticAgent):
    def __init__(self, algorithm, interface, settings, seed):
        architecture = NetworkArchitecture(hidden=settings.hidden, scale_inputs=settings.scale_inputs)
        super().__init__(algorithm, Network(interface, architecture), settings, seed)
        self.add_state_value(interface.inputs, interface.units, settings.hidden)


@cython.final
cdef class NetworkNATDAC(ActorCritic):
    Member = NetworkAgent

    cdef Phis f, f_next, psi

    cdef void update(self, number reward, mask continues) noexcept nogil:
        forward(&self.now)
        mean_features(&self.now, &self.f)
        mean_features(&self.next, &self.f_next)

        # Eq. 18: the average reward, the TD error and the state value
        cdef number alpha = self.critic_rate(&self.f)
        cdef number delta = self.update_state_value(reward, alpha, &self.f, &self.f_next, continues)

        # Eq. 13: the natural gradient
        compute_score(&self.now, &self.psi)
        cdef number error = delta - dot_w(&self.actors, &self.psi)
        self.update_w(alpha * error, &self.psi)

        # Eq. 16: the policy
        self.update_theta()
        self.end_step(delta, error)

    def __init__(self, agent):
        super().__init__(agent)
        self.f, self.f_next, self.psi = self.make_phis(1), self.make_phis(1), self.make_phis(1)
