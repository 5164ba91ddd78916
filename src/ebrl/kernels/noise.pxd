# Each function is described in noise.h.
from ebrl.kernels.lanes cimport lanes, words


cdef extern from "noise.h" nogil:
    words random_words(words* state)
    words swap_halves(words bits)
    lanes as_uniform(words bits)
    lanes as_logistic(words bits)
