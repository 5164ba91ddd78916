"""The tasks of Lehnert's thesis: Baird's star, Mountain Car and the Acrobot."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
