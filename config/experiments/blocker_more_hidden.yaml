# Ours, not the paper's: can more hidden units get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
race: {seeds: [1, 4], keep: [3], held_out: 4, widen: 2}
final_runs: 16
algorithms:
  enatdac:
    hidden: 32
    alpha: {times: [0.125, 0.25, 0.5]}  # more units lengthen the features
    beta: {times: [0.5, 1, 2]}
