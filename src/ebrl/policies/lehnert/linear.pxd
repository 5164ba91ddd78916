from ebrl.kernels.signals cimport Observation
from ebrl.policies.compiled cimport CompiledPolicy
from ebrl.policies.lehnert.features cimport Features, Psi


cdef class LinearPolicy(CompiledPolicy):
    cdef Features basis
    cdef double* weights
    cdef double temperature, epsilon
    cdef Psi psi
    cdef double* q
    cdef double* p

    cdef void weigh(self, const Observation* observation) noexcept nogil
