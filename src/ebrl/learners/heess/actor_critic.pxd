from cpython.ref cimport PyObject

from ebrl.kernels.numbers cimport RUNS, mask, number
from ebrl.learners.heess.actor cimport Actors
from ebrl.learners.heess.layered_learner cimport LayeredLearner
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.weights cimport Weights


cdef class ActorCritic(LayeredLearner):
    cdef Actors actors
    cdef Weights* v[RUNS]
    cdef number alpha0, gamma, average_reward
    cdef bint tracks_average
    cdef PyObject* ours[RUNS]  # each run's Extensions
    cdef int extended_runs  # 0 in the replication, and all of them if any run has an extension

    cdef number critic_rate(self, const Phis* features) noexcept nogil
    cdef void update_average_reward(self, number reward, number zeta) noexcept nogil
    cdef number td_error(self, number reward, number value, number next_value) noexcept nogil
    cdef number update_state_value(
        self, number reward, number alpha, const Phis* f, const Phis* f_next, mask continues
    ) noexcept nogil
    cdef void update_w(self, number step, const Phis* direction) noexcept nogil
    cdef void update_theta(self) noexcept nogil
