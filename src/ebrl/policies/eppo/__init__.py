"""The policy of `eppo`: an RBM whose biases come from a neural network. Ours, in neither source."""

from ebrl.kernels.levels import add_vectorised_modules

add_vectorised_modules(__path__)
