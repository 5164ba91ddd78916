from ebrl.kernels.signals cimport Observation
from ebrl.learners.agent cimport Agent
from ebrl.learners.lehnert.behaviour cimport Behaviour
from ebrl.policies.lehnert.features cimport Psi
from ebrl.policies.lehnert.linear cimport LinearPolicy


cdef struct Increment:
    # theta += alpha (psi * psi(s, a) + mean_next * m(s') + score * g + slope_next * h)
    #     w += beta auxiliary * psi(s, a)
    # where, with pi the target policy and tau its temperature,
    #     m(s) = sum_k pi(k|s) psi(s, k)                                 the thesis's psi-bar
    #        g = (psi(s, a) - m(s)) / tau                                its rho-nabla, over rho
    #        h = sum_k pi(k|s') (Q(s', k) - V(s')) psi(s', k) / tau      its psi-bar-nabla
    double psi, mean_next, score, slope_next, auxiliary


cdef struct Look:
    # A state, its action values and the target policy there.
    Psi psi
    double* q
    double* target


cdef class LinearLearner(Agent):
    cdef LinearPolicy model
    cdef int actions, taken
    cdef int promised  # the next action if it is already drawn, and otherwise -1
    cdef double alpha, beta, gamma, target_temperature
    cdef bint on_policy
    cdef double* w
    cdef Behaviour behaviour
    cdef double* b  # its probabilities at the present state
    cdef Look now, next

    # What an algorithm defines
    cdef void rule(self, double rho, double delta, double u, Increment* step) noexcept nogil
    cdef void commit(self) noexcept nogil

    # The parts of a step, for transitions that are given
    cdef void look_at(self, const Observation* state) noexcept nogil
    cdef void look_ahead_to(self, const Observation* next_state) noexcept nogil
    cdef void update(
        self, double reward, bint continues, double weight, double* theta_out, double* w_out
    ) noexcept nogil
