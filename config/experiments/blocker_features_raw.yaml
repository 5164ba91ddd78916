# ENATDAC's critic on the raw state vector.
based_on: blocker
study: true
algorithms:
  enatdac:
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
    state_features: raw
