# ENATDAC with K = L = 5 samples in place of 1.
based_on: blocker
study: true
algorithms:
  enatdac:
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
    samples_k: 5
    samples_l: 5
