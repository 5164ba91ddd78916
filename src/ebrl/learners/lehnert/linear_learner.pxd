from ebrl.kernels.memory cimport Memory
from ebrl.kernels.numbers cimport RUNS, mask, number
from ebrl.kernels.signals cimport Signals
from ebrl.learners.lane_team cimport LaneTeam
from ebrl.learners.lehnert.linear_agent cimport LinearRun
from ebrl.policies.lehnert.features cimport GridFeatures
from ebrl.policies.lehnert.linear cimport Place


cdef struct Increment:
    # theta += alpha (psi * psi(s, a) + mean_next * m(s') + score * g + slope_next * h)      eq. 3.15
    #     w += beta auxiliary * psi(s, a)                                                    eq. 3.17
    # where, with pi the target policy and tau its temperature,
    #     m(s) = sum_k pi(k|s) psi(s, k)                                 the thesis's psi-bar
    #        g = (psi(s, a) - m(s)) / tau                                its rho-nabla, over rho
    #        h = sum_k pi(k|s') (Q(s', k) - V(s')) psi(s', k) / tau      its psi-bar-nabla
    number psi, mean_next, score, slope_next, auxiliary


cdef struct Look:
    # Each run's state, and a number for each action there.
    Place* place[RUNS]
    number* q
    number* legal_q  # minus infinity where an action is not allowed; `q` itself if all are
    number* target  # the probabilities under which delta is taken
    number* step  # what the update adds to theta, in multiples of psi(s, k)
    number* buffer


cdef class LinearLearner(LaneTeam):
    cdef Memory memory
    cdef Signals signals
    cdef GridFeatures grid  # None unless the features are a grid's
    cdef int actions
    cdef bint on_policy, has_target, is_boltzmann, has_glie
    cdef bint has_foreseen  # whether `next` already has the cells of a plain step
    cdef LinearRun* run[RUNS]
    cdef double* theta_out[RUNS]  # where updates go: to the weights, unless they are being summed
    cdef double* w_out[RUNS]
    cdef number alpha, beta, gamma, target_coldness, coldness, epsilon
    cdef Look now, next
    cdef number* b  # the behaviour's probabilities at the present state
    cdef number taken, chance, promised

    # What an algorithm defines
    cdef void rule(self, number rho, number delta, number u, Increment* step) noexcept nogil
    cdef bint commit(self, unsigned int continuing) noexcept nogil

    # The parts of a step, for SARSA and for transitions that are given
    cdef number draw_from(self, const Look* look, const number* p, unsigned int drawing) noexcept nogil
    cdef void weigh_now(self) noexcept nogil
    cdef void weigh_next(self) noexcept nogil
    cdef void update(self, number reward, number weight) noexcept nogil
