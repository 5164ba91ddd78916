# Each file in config/experiments/ is one experiment. docs/configuration.md describes every key.

# Sweeps and final runs never share a seed.
tuning_runs: 4
first_tuning_seed: 1000
final_runs: 50
first_final_seed: 0

# Any of these sends the outputs to results/custom/, and leaves the published ones alone:
#   experiments: [blocker, gridworld]
#   algorithms: [enatdac]
#   changes: {blocker: {steps: 100000}}
