from cpython.ref cimport PyObject

from ebrl.kernels.signals cimport Group
from ebrl.kernels.sizes cimport Sizes
from ebrl.policies.compiled cimport MOST_RUNS
from ebrl.policies.heess.weights cimport Weights
from ebrl.policies.sparse cimport Sparse


cdef struct Visit:
    # A layered policy at a state, and the actions drawn there. Draw 0 is the one that is taken.
    PyObject* policy
    Weights* theta
    Sparse state
    float* field  # W_s' s + b_h
    Sparse* units  # each draw as values of the action units
    float* hidden  # a padded row of hidden activities for each draw
    const unsigned char* legal  # the state's mask, or NULL
    unsigned char* mask_buffer
    Sparse output  # of a network: the probability of each action unit
    Sparse features  # of the state, for a critic whose features are fixed


cdef struct Visits:
    # One for each of some runs of a team. A run's step is a chain of short operations that wait for each other, so
    # every function on visits does one such operation for all runs, which the CPU can then overlap.
    int runs
    Sizes sizes
    const float* hidden_mask  # 1 for a hidden unit, 0 for padding
    Visit* of[MOST_RUNS]
    int lane[MOST_RUNS]  # of each run in its team


cdef struct Draws:
    int first, count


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
    cdef const int* index = units.index
    cdef const float* value = units.value
    if units.dense:
        for g in range(groups):
            action[g] = <int>value[g]
        return
    for g in range(groups):
        action[g] = <int>value[g] if group[g].binary else index[g] - group[g].first_unit


cdef inline void bar_illegal_units(
    const Group* group, int groups, const unsigned char* legal, float* values, float off, float on
) noexcept nogil:
    """Gives the value `off` to each action unit that the mask keeps off, and `on` to each bit that it keeps on."""
    cdef int g, k
    for g in range(groups):
        for k in range(group[g].choices):
            if not legal[k] and group[g].binary:
                values[group[g].first_unit] = off if k else on
            elif not legal[k]:
                values[group[g].first_unit + k] = off
        legal += group[g].choices
