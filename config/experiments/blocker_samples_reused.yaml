# ENATDAC with one sample serving both score estimates and the state features.
based_on: blocker
study: true
algorithms:
  enatdac:
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
    reuse_samples: true
