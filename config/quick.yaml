# The whole workflow in miniature. Its results mean nothing, and its figures say so.
out: results/quick
tuning_runs: 2
final_runs: 3
first_tuning_seed: 1000
first_final_seed: 0
miniature:
  length: 0.02
  settings: 2
