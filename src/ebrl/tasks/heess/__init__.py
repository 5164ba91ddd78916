"""The tasks of Heess, Silver and Teh: the stochastic tasks, the grid world, the blocker and the octopus arm."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
