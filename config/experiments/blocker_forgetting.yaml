# Ours, not the paper's: can forgetting the natural gradient get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
algorithms:
  enatdac:
    forgetting: [0.01, 0.03, 0.1, 0.3]
    alpha: {times: [0.6, 1]}
    beta: {times: [1, 2, 4]}
