from cpython.ref cimport PyObject
from libc.string cimport memcpy

from ebrl.kernels.signals cimport Observation
from ebrl.kernels.sizes cimport Sizes
from ebrl.policies.compiled cimport CompiledPolicy
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.visits cimport Visit, Visits
from ebrl.policies.heess.weights cimport Weights
from ebrl.policies.inputs cimport InputScaler, scale_inputs


cdef class LayeredPolicy(CompiledPolicy):
    cdef Weights weights
    cdef InputScaler scaler
    cdef Sizes sizes
    cdef float* hidden_mask
    cdef bint dense_states, dense_actions  # all inputs are real; all units are binary
    cdef Visit visit
    cdef Visits alone  # that visit, at a state that may be any flat vector
    cdef long long draws

    cdef int allocate(self, Visit* visit, int draws) except -1
    cdef void sample_at(self, const Visits* visits, int count) noexcept nogil
    cdef void act_together(self, PyObject** policies, const Observation** seen, int** actions, int runs) noexcept nogil
    cdef void keep_to_mask(self, Visit* visit) noexcept nogil
    cdef const Visits* visit_of(self, object state, object mask=*) except NULL
    cdef int take_action(self, object action) except -1
    cdef void activate(self, const Visits* visits) noexcept nogil
    cdef object unfold(self, const Phis* phis)


cdef inline Visits no_visits(LayeredPolicy policy) noexcept nogil:
    """Returns an empty list for the visits of policies of this size."""
    cdef Visits visits
    visits.runs, visits.sizes, visits.hidden_mask = 0, policy.sizes, policy.hidden_mask
    return visits


cdef inline void enter(LayeredPolicy policy, const Observation* observation, Visit* visit, int ones) noexcept nogil:
    """Moves the visit to the observation. If that is known to be just so many ones, there is nothing to scale."""
    cdef int k
    if ones:
        visit.state.count = ones
        for k in range(ones):
            visit.state.index[k], visit.state.value[k] = observation.index[k], 1
    else:
        scale_inputs(policy.scaler, observation, &visit.state)
    visit.legal = NULL
    if observation.legal != NULL:
        visit.legal = <unsigned char*>memcpy(visit.mask_buffer, observation.legal, policy.signals.choices)
