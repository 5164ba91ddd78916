from ebrl.kernels.memory cimport Memory
from ebrl.kernels.signals cimport Observation


cdef struct Psi:
    # psi(s, a) for all actions at one state: entry i has the index `index[i] + a * index_step`
    # and the value `value[i + a * value_step]`.
    int count, index_step, value_step
    int* index
    double* value
    int hot  # where psi(s, a) is just a 1 at `hot + a`, which saves the loops; otherwise -1


cdef class Features:
    cdef Memory memory
    cdef readonly int size, actions
    cdef int capacity, constant

    cdef int allocate(self, Psi* psi) except -1
    cdef void encode(self, const Observation* observation, Psi* psi) noexcept nogil


cdef inline double psi_dot(const Psi* psi, int action, const double* weights) noexcept nogil:
    cdef int i
    cdef double total = 0
    if psi.hot >= 0:
        return weights[psi.hot + action]
    for i in range(psi.count):
        total += psi.value[i + action * psi.value_step] * weights[psi.index[i] + action * psi.index_step]
    return total


cdef inline void psi_add(const Psi* psi, int action, double scale, double* weights) noexcept nogil:
    cdef int i
    if psi.hot >= 0:
        weights[psi.hot + action] += scale
        return
    for i in range(psi.count):
        weights[psi.index[i] + action * psi.index_step] += scale * psi.value[i + action * psi.value_step]
