from ebrl.kernels.lanes cimport lanes
from ebrl.kernels.memory cimport Memory
from ebrl.kernels.random cimport Random
from ebrl.policies.eppo.matrix cimport Matrix
from ebrl.policies.eppo.paths cimport Paths
from ebrl.spaces.trellis cimport Trellis


cdef class Head:
    cdef Memory memory
    cdef int groups, values, hidden, states
    cdef int* first  # each group's first value, and at the end the number of values
    cdef Matrix couplings  # W
    cdef Matrix spins, spins_transposed  # h_k in each hidden state
    cdef Matrix field  # W_j.h of each value in each hidden state
    cdef unsigned char* all_legal
    cdef Trellis trellis
    cdef Paths paths  # None if no group is under a constraint
    cdef int free_groups  # under no constraint
    cdef int first_constrained  # group

    # Of the state last conditioned on. Each is a row over the hidden states, or one for each value or group.
    cdef const float* biases
    cdef const unsigned char* legal
    cdef lanes* q  # of a constrained group's values: their marginals, which only `backward` works out
    cdef lanes* log_z  # the constrained groups have one between them, in the row of the first
    cdef lanes* p
    cdef lanes* log_p
    cdef lanes* posterior  # p(h | a) of the action last asked about

    # Sums over the actions credited at that state: of weight, of weight p(h | a), and of weight [j in a] p(h | a).
    cdef float credited
    cdef lanes* credited_states
    cdef lanes* credited_values

    cdef void refresh(self) noexcept nogil
    cdef void condition(self, const float* biases, const unsigned char* legal) noexcept nogil
    cdef void draw(self, Random* rng, int* action) noexcept nogil
    cdef void draw_uniformly(self, Random* rng, int* action) noexcept nogil
    cdef void make_idle(self, int* action) noexcept nogil
    cdef void best_given(self, int state, int* action) noexcept nogil
    cdef bint allows(self, const int* action) noexcept nogil
    cdef float log_probability(self, const int* action) noexcept nogil
    cdef void credit(self, const int* action, float weight) noexcept nogil
    cdef void backward(self, float* error) noexcept nogil
    cdef void find_marginals(self) noexcept nogil
    cdef void finish_gradient(self) noexcept nogil
