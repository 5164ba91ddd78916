"""The bases of all policies, their catalogue, and the `Policy` that users hold."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
