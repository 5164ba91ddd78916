"""ESARSA: SARSA with the negative free energy as its action value (Heess et al., section 2.1)."""

from libc.math cimport isfinite

from ebrl.learners.heess.layered_learner import rbm_for

from ebrl.kernels.elementary cimport exponentials, logarithm
from ebrl.kernels.state cimport State
from ebrl.learners.agent cimport note_error
from ebrl.learners.heess.layered_learner cimport LayeredLearner
from ebrl.policies.heess.rbm cimport RBM
from ebrl.policies.weights cimport Phi

cimport cython


cdef double root(double x, double n) noexcept nogil:
    x = logarithm(x) / n
    exponentials(&x, 1)
    return x


@cython.final
cdef class ESARSA(LayeredLearner):
    cdef RBM rbm
    cdef Phi phi
    cdef double gamma, temperature, final_temperature, cooling
    cdef long long anneal_steps

    def __init__(self, interface, settings, seed):
        super().__init__(interface, settings)
        if settings.anneal_steps is None:
            raise ValueError("esarsa needs anneal_steps when the run's length is given in episodes")
        self.rbm = rbm_for(interface, settings)
        self.adopt(self.rbm, settings, seed, 1)
        self.rbm.weights.allocate(&self.phi, 1)
        self.gamma, self.final_temperature = settings.gamma, settings.final_temperature
        # The temperature falls geometrically from 1 (footnote 1), and then stays.
        self.temperature, self.anneal_steps = 1, settings.anneal_steps
        self.cooling = root(settings.final_temperature, settings.anneal_steps)

    cdef void update(self, double reward, bint continues) noexcept nogil:
        self.rbm.condition(&self.now)
        self.rbm.infer(&self.now, 0, 1)
        self.rbm.mean_features(&self.now, 0, 1, &self.phi)
        cdef double free_energy = self.rbm.free_energy_of(&self.now)
        cdef double next_free_energy = self.rbm.free_energy_of(&self.next) if continues else 0

        # Eq. 5, where -grad F is phi
        cdef double delta = reward + free_energy - self.gamma * next_free_energy
        self.rbm.weights.add(<float>(self.beta0 / self.slowdown() * delta), &self.phi)

        note_error(self, delta)
        self.diverged |= not isfinite(delta)
        self.steps += 1
        if self.steps <= self.anneal_steps:
            self.temperature *= self.cooling
            self.rbm.temperature = <float>self.temperature

    def keep(self, State state not None):
        super().keep(state)
        state.keep("temperature", &self.temperature, 1, "d")
        state.keep("cooling", &self.cooling, 1, "d")
        if state.array("anneal_steps", self.anneal_steps) != self.anneal_steps:  # what is left of the fall is stretched
            steps_left = max(self.anneal_steps - self.steps, 1)
            self.cooling = root(self.final_temperature / self.temperature, steps_left)

    def policy(self):
        architecture = self.rbm.architecture.model_copy(update={"temperature": self.temperature})
        copy = RBM(self.rbm.interface, architecture)
        copy.load(self.rbm.arrays())
        return copy
