"""The policies of Heess, Silver and Teh: the conditional RBM with its two samplers, and the network."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
