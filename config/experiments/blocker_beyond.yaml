# Ours, not the paper's: can any of these get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
race: {seeds: [1, 3], keep: [2], held_out: 2, widen: 2}
final_runs: 12
algorithms:
  enatdac:
    alpha: {times: [0.125, 0.35, 1]}  # more units and a trace lengthen the critic's steps
    beta: {times: [0.5, 1]}
vary:
  hidden: 32
  trace_decay: 0.5
  forgetting: [0.01, 0.1]
  entropy_bonus: [0.003, 0.03]
others: raced
