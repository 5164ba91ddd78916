from ebrl.kernels.random cimport Random
from ebrl.kernels.signals cimport Observation, Signals


cdef class State:
    cdef readonly dict arrays
    cdef readonly bint restoring
    cdef str prefix

    cdef object share(self, str name, object fresh)
    cdef int keep(self, str name, void* values, Py_ssize_t count, str dtype) except -1
    cdef int keep_indices(self, str name, int* values, Py_ssize_t count, Py_ssize_t bound) except -1
    cdef int keep_random(self, str name, Random* rng) except -1
    cdef int keep_observation(self, str name, Observation* observation, Signals signals) except -1
    cdef int keep_action(self, str name, int* action, Signals signals) except -1
