# The average reward starts at 0 rather than at -1.
based_on: blocker
study: true
final_runs: 16
algorithms:
  enatdac: &change {initial_average_reward: 0}
  eqnac: *change
  nn: *change
