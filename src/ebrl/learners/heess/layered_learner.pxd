from ebrl.kernels.memory cimport Memory
from ebrl.kernels.numbers cimport mask, number
from ebrl.learners.lane_team cimport LaneTeam
from ebrl.learners.team cimport Turn
from ebrl.policies.heess.layered cimport LayeredPolicy
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.visits cimport Visits


cdef class LayeredLearner(LaneTeam):
    cdef Memory memory
    cdef LayeredPolicy model  # any member's, for the sizes and the sampler that all share
    cdef int draws_per_state
    cdef Visits now, next
    cdef number steps, beta0, decay_steps

    cdef Phis make_phis(self, int terms) except *
    cdef void update(self, number reward, mask continues) noexcept nogil
    cdef void arrive(self, const Turn* turns, unsigned int arriving) noexcept nogil
    cdef void draw(self, const Turn* turns, const Visits* visits) noexcept nogil
    cdef void move_on(self, const Turn* turns, unsigned int moving) noexcept nogil
    cdef number slowdown(self) noexcept nogil
    cdef void end_step(self, number delta, number error) noexcept nogil
