"""The project's own elementary functions for Python, whose `math` and NumPy give other last bits on other machines."""

from ebrl.kernels.reals cimport broadcast, real, reals, sine_and_cosine


def exp(double x):
    return exponential(x)


def log(double x):
    return logarithm(x)


def sine(double x):
    cdef reals sines, cosines
    sine_and_cosine(broadcast(x), &sines, &cosines)
    return (<real*>&sines)[0]


def cosine(double x):
    cdef reals sines, cosines
    sine_and_cosine(broadcast(x), &sines, &cosines)
    return (<real*>&cosines)[0]
