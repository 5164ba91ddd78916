# Ours, not the paper's: can an eligibility trace get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
race: {seeds: [1, 4], keep: [3], held_out: 4, widen: 2}
final_runs: 16
algorithms:
  enatdac:
    trace_decay: [0.3, 0.5, 0.7]
    alpha: {times: [0.25, 0.5, 1]}  # a trace lengthens the critic's steps
