"""The arm's physics again, compiled in single precision: a vector then holds twice as many arms."""

cdef extern from *:
    """
    #define SINGLE_PRECISION
    """

include "_octopus_physics.pyx"
