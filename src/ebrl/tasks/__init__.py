"""The tasks. Each has a definition in `<name>.py` and its compiled dynamics in `_<name>.pyx`."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
