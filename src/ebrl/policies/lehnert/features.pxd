from ebrl.kernels.memory cimport Memory
from ebrl.kernels.numbers cimport clip, number, whole_part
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


cdef class GridFeatures(Features):
    cdef double* low
    cdef double* density  # of bins along each axis
    cdef double* bins


cdef inline number refine_cell(GridFeatures grid, number cell, int axis, number x) noexcept nogil:
    """Takes the number of a cell along the earlier axes, and returns it with this axis added."""
    # The offset is the thesis author's. It matters, because both his start states lie on bin edges.
    cdef number place = (x - grid.low[axis]) * grid.density[axis] - 1e-10
    return cell * grid.bins[axis] + whole_part(clip(place, 0, grid.bins[axis] - 1))


cdef inline void set_cell(Psi* psi, int hot) noexcept nogil:
    psi.hot = psi.index[0] = hot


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
