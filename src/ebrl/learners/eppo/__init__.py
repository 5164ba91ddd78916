"""`eppo`: clipped policy gradient on an energy-based policy. Ours, in neither source: see docs/eppo.md."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
