# Ours, not the paper's: can an eligibility trace get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
algorithms:
  enatdac:
    trace_decay: [0.3, 0.5, 0.7, 0.9]
    alpha: {times: [0.3, 0.6, 1]}
    beta: {times: [1, 2]}
