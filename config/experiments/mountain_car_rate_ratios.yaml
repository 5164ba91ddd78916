# Ours, not the thesis's: does the ratio of the two rates decide whether a run locks up? The sweep is the result.
based_on: mountain_car_author_stated
study: true
evaluations: 10
tuning_runs: 16
final_runs: 1
algorithms:
  gq: &rates
    alpha: [0.05, 0.1, 0.2]
    beta: [0.0025, 0.005, 0.01]
  pgq: *rates
