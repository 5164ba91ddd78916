"""ESARSA: SARSA with the negative free energy as its action value (Heess et al., section 2.1)."""

from cpython.ref cimport PyObject

from ebrl.learners.heess.agents import rbm_for

from ebrl.kernels.elementary cimport logarithm
from ebrl.kernels.numbers cimport RUNS, at_least, exponential, lane, mask, number, only, same, set_lane, where
from ebrl.kernels.state cimport State
from ebrl.learners.heess.agents cimport LayeredAgent
from ebrl.learners.heess.layered_learner cimport LayeredLearner
from ebrl.learners.lane_team cimport trade
from ebrl.policies.heess.phi cimport Phis, add
from ebrl.policies.heess.rbm cimport RBM, condition, free_energy, infer, mean_features
from ebrl.policies.heess.visits cimport Draws
from ebrl.policies.heess.weights cimport Weights

cimport cython


cdef double root(double x, double n) noexcept nogil:
    return lane(exponential(same(logarithm(x) / n)), 0)


@cython.final
cdef class ESARSAAgent(LayeredAgent):
    cdef double gamma, temperature, final_temperature, cooling
    cdef long long anneal_steps

    def __init__(self, algorithm, interface, settings, seed):
        if settings.anneal_steps is None:
            raise ValueError("esarsa needs anneal_steps when the run's length is given in episodes")
        super().__init__(algorithm, rbm_for(interface, settings), settings, seed)
        self.gamma, self.final_temperature = settings.gamma, settings.final_temperature
        self.temperature, self.anneal_steps = 1, settings.anneal_steps
        self.cooling = root(settings.final_temperature, settings.anneal_steps)

    def keep(self, State state not None):
        super().keep(state)
        state.keep("temperature", &self.temperature, 1, "d")
        state.keep("cooling", &self.cooling, 1, "d")
        if state.array("anneal_steps", self.anneal_steps) != self.anneal_steps:  # what is left of the fall is stretched
            steps_left = max(self.anneal_steps - self.steps, 1)
            self.cooling = root(self.final_temperature / self.temperature, steps_left)

    def policy(self):
        return self.model.copy(self.model.architecture.model_copy(update={"temperature": self.temperature}))


@cython.final
cdef class ESARSA(LayeredLearner):
    Member = ESARSAAgent

    cdef Weights* theta[RUNS]
    cdef Phis phi
    cdef number gamma, temperature, cooling, anneal_steps

    cdef void update(self, number reward, mask continues) noexcept nogil:
        cdef Draws taken = Draws(0, 1)
        condition(&self.now)
        infer(&self.now, taken)
        mean_features(&self.now, taken, &self.phi)

        # Eq. 5, where -grad F is phi
        cdef number delta = reward + free_energy(&self.now) - self.gamma * only(continues, free_energy(&self.next))
        add(self.theta, self.beta0 / self.slowdown() * delta, &self.phi)
        self.end_step(delta, delta)

        # The temperature falls geometrically from 1 (footnote 1), and then stays.
        self.temperature *= where(at_least(self.anneal_steps, self.steps), self.cooling, same(1))
        cdef int run
        for run in range(self.runs):
            (<RBM>self.now.of[run].policy).temperature = <float>lane(self.temperature, run)

    cdef void exchange(self, int run, bint taking) noexcept nogil:
        cdef PyObject* agent = self.agents[run]
        LayeredLearner.exchange(self, run, taking)
        trade(&self.temperature, run, &(<ESARSAAgent>agent).temperature, taking)
        if taking:
            self.theta[run] = &(<ESARSAAgent>agent).model.weights
            set_lane(self.gamma, run, (<ESARSAAgent>agent).gamma)
            set_lane(self.cooling, run, (<ESARSAAgent>agent).cooling)
            set_lane(self.anneal_steps, run, (<ESARSAAgent>agent).anneal_steps)

    def __init__(self, agent):
        super().__init__(agent)
        self.phi = self.make_phis(1)
