# ENATDAC with K = L = 5 samples in place of 1.
based_on: blocker
study: true
algorithms:
  enatdac: {samples_k: 5, samples_l: 5}
