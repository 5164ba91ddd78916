"""The bases of all learners, and their catalogue."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
