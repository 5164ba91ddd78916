"""Policies: the conditional RBM and its samplers, the feed-forward network, and linear action values."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
