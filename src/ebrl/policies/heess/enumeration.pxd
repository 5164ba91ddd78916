from ebrl.kernels.random cimport Random
from ebrl.policies.heess.action_tables cimport Split, Tables
from ebrl.policies.heess.visits cimport Visits


cdef void weigh(const Split* split, Tables** tables, const Visits* visits) noexcept nogil
cdef void draw(const Split* split, Tables** tables, Random** rngs, const Visits* visits, int count) noexcept nogil
