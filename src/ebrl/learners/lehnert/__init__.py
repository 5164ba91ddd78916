"""The learners of Lehnert's thesis, one to a file. docs/algorithms.md states their equations."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
