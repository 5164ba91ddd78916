# Ours, not the paper's: can an entropy bonus get ENATDAC off the fixed-role plateau?
based_on: blocker
study: true
race: {seeds: [1, 4], keep: [3], held_out: 4, widen: 2}
final_runs: 16
algorithms:
  enatdac:
    entropy_bonus: [0.003, 0.01, 0.03, 0.1]
    beta: {times: [1, 2]}
