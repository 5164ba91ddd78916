from ebrl.kernels.signals cimport Observation
from ebrl.learners.agent cimport Agent
from ebrl.policies.heess.layered cimport LayeredPolicy, Visit


cdef class LayeredLearner(Agent):
    cdef LayeredPolicy model
    cdef Visit now, next
    cdef int draws_per_state
    cdef long long steps
    cdef double beta0, decay_steps

    cdef int adopt(self, LayeredPolicy model, object settings, object seed, int draws) except -1
    cdef void update(self, double reward, bint continues) noexcept nogil
    cdef void arrive(self, const Observation* observation) noexcept nogil
    cdef void draw(self, Visit* visit) noexcept nogil
    cdef void move_on(self, int* action) noexcept nogil
    cdef int* choices_of(self, int draw) noexcept nogil
    cdef double slowdown(self) noexcept nogil
