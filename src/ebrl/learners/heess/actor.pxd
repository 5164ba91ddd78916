from ebrl.kernels.memory cimport Memory
from ebrl.kernels.numbers cimport RUNS, number
from ebrl.kernels.state cimport State
from ebrl.policies.heess.phi cimport Phis
from ebrl.policies.heess.weights cimport Weights


cdef struct Actor:
    Weights* theta
    Weights stored_w  # w is `w_scale * stored_w`, so that forgetting costs one multiplication
    double w_scale
    double travelled  # the sum of the steps along stored_w since theta last caught up
    int steps_behind  # their number


cdef struct Actors:
    # One for each run of a team.
    int runs
    Actor* of[RUNS]
    Weights* stored_w[RUNS]


cdef number dot_w(const Actors* actors, const Phis* phi) noexcept nogil
cdef void add_to_w(const Actors* actors, number scale, const Phis* phi) noexcept nogil
cdef void follow_w(const Actors* actors, number beta) noexcept nogil

cdef Actor new_actor(Memory memory, Weights* theta, bint dense_states) except *
cdef void add_weights_to_w(Actor* actor, double scale, const Weights* direction) noexcept nogil
cdef void shrink_w(Actor* actor, double factor) noexcept nogil
cdef void catch_up_copy(const Actor* actor, Weights* copy) noexcept nogil
cdef int keep_actor(State state, Actor* actor) except -1
