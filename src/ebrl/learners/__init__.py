"""One file per algorithm, each with its update written as in its source."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
