"""The project's own elementary functions for Python, whose `math` and NumPy give other last bits on other machines."""

import numpy as np

from ebrl.kernels.numbers cimport exponential, lane, same
from ebrl.kernels.reals cimport broadcast, reals, sine_and_cosine


def exp(values):
    """Of an array of numbers up to 709."""
    cdef Py_ssize_t i
    result = np.array(values, float, order="C")
    cdef double[::1] flat = result.reshape(-1)
    for i in range(len(flat)):
        flat[i] = lane(exponential(same(flat[i])), 0)
    return result


def log(double x):
    return logarithm(x)


def sine(double x):
    cdef reals sines, cosines
    sine_and_cosine(broadcast(x), &sines, &cosines)
    return lane(sines, 0)


def cosine(double x):
    cdef reals sines, cosines
    sine_and_cosine(broadcast(x), &sines, &cosines)
    return lane(cosines, 0)
