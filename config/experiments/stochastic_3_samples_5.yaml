# Do ENATDAC's failures on task 3 come from estimating each score from one sample? Here K = L = 5, as on the octopus.
based_on: stochastic_3
study: true
algorithms:
  enatdac: {samples_k: 5, samples_l: 5}
