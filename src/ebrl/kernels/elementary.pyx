"""The project's own elementary functions for Python, whose `math` and NumPy give other last bits on other machines."""

import numpy as np

from ebrl.kernels.reals cimport cosine_of, sine_of


def exp(values):
    """Of an array of numbers up to 709."""
    cdef Py_ssize_t i
    result = np.array(values, float, order="C")
    cdef double[::1] flat = result.reshape(-1)
    for i in range(len(flat)):
        exponentials(&flat[i], 1)
    return result


def log(double x):
    return logarithm(x)


def sine(double x):
    return sine_of(x)


def cosine(double x):
    return cosine_of(x)
