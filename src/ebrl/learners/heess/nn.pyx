"""The baseline: NATDAC on a feed-forward network, whose score is exact (Heess et al., appendix A)."""

from ebrl.learners.heess.extensions import extensions_for
from ebrl.policies.heess.architecture import NetworkArchitecture

from ebrl.learners.heess.actor_critic cimport NATDAC
from ebrl.policies.heess.layered cimport Visit
from ebrl.policies.heess.network cimport Network
from ebrl.policies.weights cimport Phi, Sparse, Weights

cimport cython


@cython.final
cdef class NetworkNATDAC(NATDAC):
    cdef Network network
    cdef Sparse output, next_output
    cdef Phi psi

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        architecture = NetworkArchitecture(hidden=settings.hidden, scale_inputs=settings.scale_inputs)
        self.network = Network(interface, architecture)
        self.adopt(self.network, settings, seed, 1)
        self.v = Weights(interface.inputs, interface.units, settings.hidden)
        self.v.allocate(&self.f, 1)
        self.v.allocate(&self.f_next, 1)
        self.v.allocate(&self.psi, 1)
        self.network.allocate_output(&self.output)
        self.network.allocate_output(&self.next_output)
        self.ours = extensions_for(settings, self.network.weights, self.v)

    cdef void update(self, double reward, bint continues) noexcept nogil:
        self.network.forward(&self.now, &self.output)
        self.network.mean_features(&self.now, &self.output, &self.f)
        if continues:
            self.network.mean_features(&self.next, &self.next_output, &self.f_next)

        # Eq. 18: the average reward, the TD error and the state value
        cdef double alpha = self.critic_rate(&self.f)
        cdef double delta = self.update_state_value(reward, alpha, continues)

        # Eq. 13: the natural gradient
        self.network.compute_score(&self.now, &self.output, &self.psi)
        cdef double error = delta - self.actor.dot_w(&self.psi)
        self.update_w(alpha * error, &self.psi)

        # Eq. 16: the policy
        self.update_theta(error)

    cdef void draw(self, Visit* visit) noexcept nogil:
        self.actor.catch_up(&visit.state)
        self.network.forward(visit, &self.next_output)
        self.network.choose(visit, &self.next_output)
