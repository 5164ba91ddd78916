"""The baseline: NATDAC on a feed-forward network, whose score is exact (Heess et al., appendix A)."""

from ebrl.policies.architecture import NetworkArchitecture

from ebrl.kernels.signals cimport Observation
from ebrl.learners.actor_critic cimport ActorCritic
from ebrl.policies.layered cimport Visit
from ebrl.policies.network cimport Network
from ebrl.policies.weights cimport Phi, Sparse, Weights

cimport cython


@cython.final
cdef class NetworkNATDAC(ActorCritic):
    cdef Network network
    cdef Sparse output
    cdef Phi f, psi
    cdef Weights v

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        architecture = NetworkArchitecture(hidden=settings.hidden, scale_inputs=settings.scale_inputs)
        self.network = Network(interface, architecture)
        self.adopt(self.network, settings, seed, 1)
        self.v = Weights(interface.inputs, interface.units, settings.hidden)
        self.v.allocate(&self.f, 1)
        self.v.allocate(&self.psi, 1)
        self.network.allocate_output(&self.output)

    cdef int learn(self, double reward, const Observation* observation, int* action) except -1 nogil:
        cdef double alpha, delta, error, value, next_value = 0
        if observation != NULL:
            self.arrive(observation)
            next_value = self.state_value(&self.next)
        self.network.forward(&self.now, &self.output)
        value = self.state_value(&self.now)
        alpha = self.critic_rate(&self.f)

        # Eq. 18, with zeta = alpha
        delta = self.excess_reward(reward, alpha) + self.gamma * next_value - value
        self.v.add(<float>(alpha * delta), &self.f)

        # Eq. 13
        self.network.compute_score(&self.now, &self.output, &self.psi)
        error = delta - self.actor.dot_w(&self.psi)
        self.forget()
        self.actor.add_to_w(alpha * error, &self.psi)

        self.step_actor(error)
        self.move_on(action)
        return 0

    cdef void draw(self, Visit* visit) noexcept nogil:
        self.actor.catch_up(&visit.state)
        self.network.forward(visit, &self.output)
        self.network.choose(visit, &self.output)

    cdef double state_value(self, const Visit* visit) noexcept nogil:
        """For the visit of the latest forward pass. Leaves its features in `f`."""
        self.network.mean_features(visit, &self.output, &self.f)
        return self.v.dot(&self.f)

    @property
    def value_weights(self):
        return self.v.vector
