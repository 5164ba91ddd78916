# Each file in config/experiments/ is one experiment. docs/configuration.md describes every key.

# Sweeps and final runs never share a seed.
tuning_runs: 4  # for a full grid search; a race has its own numbers
first_tuning_seed: 6000000
final_runs: 50
first_final_seed: 5000000

# Any of these sends the outputs to results/custom/, and leaves the published ones alone:
#   experiments: [blocker, gridworld]
#   algorithms: [enatdac]
#   changes: {blocker: {steps: 100000}}
