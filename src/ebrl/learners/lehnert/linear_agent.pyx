"""One run of any of the thesis's algorithms: its settings, its weights, and the state that it is in."""

from libc.string cimport memcpy

import numpy as np

from ebrl.kernels.streams import stream_key
from ebrl.policies.lehnert.architecture import LinearArchitecture

from ebrl.kernels.memory cimport from_array, to_array
from ebrl.kernels.state cimport State
from ebrl.policies.lehnert.linear cimport locate


cdef class LinearAgent(TeamMember):
    def __init__(self, algorithm, interface, settings, seed):
        super().__init__(algorithm, interface, settings)
        is_boltzmann = settings.exploration == "boltzmann"
        self.run.rates = Rates(
            alpha=settings.alpha,
            beta=getattr(settings, "beta", 0),
            gamma=settings.gamma,
            target_temperature=getattr(settings, "target_temperature", 0),
            temperature=settings.behaviour_temperature if is_boltzmann else 0,
            epsilon=0 if is_boltzmann else settings.epsilon,
            glie_visits=settings.glie_visits or 0,
        )
        architecture = LinearArchitecture(grid=settings.grid, temperature=self.run.rates.target_temperature)
        self.model = LinearPolicy(interface, architecture)
        self.model.reseed(stream_key(seed, "actions"))
        self.run.theta, self.run.w = self.model.weights, self.memory.doubles(self.model.basis.size)
        if settings.glie_visits:
            self.run.visits = self.memory.doubles(self.model.basis.size)
        self.run.now, self.run.next = &self.places[0], &self.places[1]
        self.model.allocate(self.run.now)
        self.model.allocate(self.run.next)

    def start_from(self, arrays):
        self.model.load(arrays)

    def mean_update(self, transitions, rewards, state_weights, steps=1, company=()):
        from ebrl.learners.lehnert.given_transitions import mean_updates  # which cimports this module

        mean_updates([self, *company], transitions, rewards, state_weights, steps)

    def keep(self, State state not None):
        cdef int taken = <int>self.run.taken, actions = self.model.basis.actions
        super().keep(state)
        self.model.keep(state.within("policy"))
        state.keep("w", self.run.w, self.model.basis.size, "d")
        state.keep_indices("taken", &taken, 1, actions)
        # A file has the behaviour's probability of each action, of which only the taken one matters.
        self.run.chance = state.array("b", np.full(actions, self.run.chance)).reshape(actions)[taken]
        self.run.taken = taken
        if self.run.rates.glie_visits:
            state.keep("visits", self.run.visits, self.model.basis.size, "d")
        if state.restoring:
            locate(self.model, &self.observation, self.run.now)

    def policy(self):
        """Returns the policy whose values are being learned. GLIE's decay is left out."""
        architecture = self.model.architecture
        if self.algorithm.is_on_policy:
            behaviour = {"temperature": self.run.rates.temperature, "epsilon": self.run.rates.epsilon}
            architecture = architecture.model_copy(update=behaviour)
        cdef LinearPolicy copy = LinearPolicy(self.model.interface, architecture)
        memcpy(copy.weights, self.run.theta, self.model.basis.size * sizeof(double))
        return copy

    def measures(self):
        return self.model.measures()

    @property
    def auxiliary_weights(self):
        return to_array(self.run.w, self.model.basis.size, "d")

    @auxiliary_weights.setter
    def auxiliary_weights(self, values):
        from_array(values, self.run.w, self.model.basis.size, "d")
