# Ours, not the paper's: can forgetting the natural gradient get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
race: {seeds: [1, 4], keep: [3], held_out: 4, widen: 2}
final_runs: 16
algorithms:
  enatdac:
    forgetting: [0.01, 0.03, 0.1, 0.3]
    beta: {times: [1, 2, 4]}  # forgetting shortens the actor's steps
