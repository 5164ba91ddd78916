# Ours, not the paper's: can more hidden units get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
algorithms:
  enatdac:
    hidden: [32, 64]
    alpha: {times: [0.125, 0.25, 0.5, 1]}
    beta: {times: [0.5, 1, 2]}
