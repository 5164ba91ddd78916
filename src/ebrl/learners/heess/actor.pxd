from ebrl.kernels.memory cimport Memory
from ebrl.kernels.numbers cimport number
from ebrl.kernels.state cimport State
from ebrl.policies.compiled cimport MOST_RUNS
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.visits cimport Visits
from ebrl.policies.heess.weights cimport Weights


cdef struct Actor:
    Weights* theta
    Weights stored_w  # w is `w_scale * stored_w`, so that forgetting costs one multiplication
    double w_scale
    bint lazy  # whether rows are left behind
    double travelled  # the sum of the steps along stored_w
    double* stamps  # what that sum was when each row last caught up


cdef struct Actors:
    # One for each run of a team.
    int runs
    Actor* of[MOST_RUNS]
    Weights* stored_w[MOST_RUNS]


cdef void catch_up(const Actors* actors, const Visits* visits) noexcept nogil
cdef number dot_w(const Actors* actors, const Phis* phi) noexcept nogil
cdef void add_to_w(const Actors* actors, number scale, const Phis* phi) noexcept nogil
cdef void follow_w(const Actors* actors, number beta) noexcept nogil

cdef Actor new_actor(Memory memory, Weights* theta, bint dense_states) except *
cdef void add_weights_to_w(Actor* actor, double scale, const Weights* direction) noexcept nogil
cdef void shrink_w(Actor* actor, double factor) noexcept nogil
cdef void catch_up_copy(const Actor* actor, Weights* copy) noexcept nogil
cdef int keep_actor(State state, Actor* actor) except -1
