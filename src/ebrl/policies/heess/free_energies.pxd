from ebrl.kernels.lanes cimport BLOCK_VECTORS, lanes, log_lanes, splat
from ebrl.policies.heess.action_tables cimport Split, Tables
from ebrl.policies.heess.visits cimport Visits


cdef void tabulate_free_energies(const Split* split, Tables** tables, const Visits* visits) noexcept nogil


cdef inline void absorb_factors(Tables* tables, int rows) noexcept nogil:
    cdef int i
    cdef lanes* logits = <lanes*>tables.logits
    cdef lanes* factors = <lanes*>tables.weights
    for i in range(rows * BLOCK_VECTORS):
        logits[i], factors[i] = logits[i] + log_lanes(factors[i]), splat(1)
