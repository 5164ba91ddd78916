# Ours, not the paper's: can an entropy bonus get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
algorithms:
  enatdac:
    entropy_bonus: [0.003, 0.01, 0.03, 0.1]
    alpha: {times: [0.3, 0.6, 1]}
    beta: {times: [1, 2]}
