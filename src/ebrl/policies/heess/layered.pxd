from ebrl.kernels.signals cimport Group, Observation
from ebrl.policies.compiled cimport CompiledPolicy
from ebrl.policies.inputs cimport InputScaler
from ebrl.policies.weights cimport Phi, Sparse, Weights


cdef struct Visit:
    # A state, and the actions drawn there. Draw 0 is the one that is taken.
    Sparse state
    float* field  # W_s' s + b_h
    Sparse* units  # each draw as values of the action units
    float* hidden  # a padded row of hidden activities for each draw


cdef class LayeredPolicy(CompiledPolicy):
    cdef Weights weights
    cdef InputScaler scaler
    cdef float* hidden_mask  # 1 for a hidden unit, 0 for padding
    cdef bint dense_states, dense_actions  # all inputs are real; all units are binary
    cdef Visit visit
    cdef long long draws

    cdef int allocate(self, Visit* visit, int draws) except -1
    cdef void sample_at(self, Visit* visit, int count) noexcept nogil
    cdef Visit* visit_of(self, object state) except NULL
    cdef int take_action(self, Visit* visit, object action) except -1
    cdef void activate(self, Visit* visit) noexcept nogil
    cdef object unfold(self, const Phi* phi, Weights scratch)


cdef inline void spell_out(const Group* group, int groups, const int* action, Sparse* units) noexcept nogil:
    """One entry per group, 0 or not, so that loops over an action have a predictable length."""
    cdef int g
    units.count = groups
    for g in range(groups):
        units.index[g] = group[g].first_unit + (0 if group[g].binary else action[g])
        units.value[g] = action[g] if group[g].binary else 1


cdef inline void read_choices(const Group* group, int groups, const Sparse* units, int* action) noexcept nogil:
    """Undoes `spell_out`."""
    cdef int g
    for g in range(groups):
        action[g] = <int>units.value[g] if group[g].binary else units.index[g] - group[g].first_unit
