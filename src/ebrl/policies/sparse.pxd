from ebrl.kernels.memory cimport Memory, padded
from ebrl.kernels.state cimport State


cdef struct Sparse:
    int count
    int* index
    float* value
    bint dense  # every entry is listed, in order, and `value` is padded with zeros to whole blocks


cdef inline Sparse new_sparse(Memory memory, int capacity) except *:
    return Sparse(0, memory.ints(capacity), memory.floats(capacity), False)


cdef inline Sparse new_dense(Memory memory, int size) except *:
    cdef Sparse x = Sparse(size, memory.ints(size), memory.floats(padded(size)), True)
    cdef int i
    for i in range(size):
        x.index[i] = i
    return x


cdef inline int keep_sparse(State state, Sparse* x, int capacity, int size) except -1:
    state.keep_indices("count", &x.count, 1, capacity + 1)
    state.keep_indices("index", x.index, x.count, size)
    return state.keep("value", x.value, x.count, "f")
