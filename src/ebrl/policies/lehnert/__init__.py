"""The policies of Lehnert's thesis, which act on linear action values."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
