# Ours, not the paper's: eppo on the blocker, in the paper's 400,000 steps. To run it, copy it to config/experiments/.
task: blocker
steps: 400000
evaluations: 10
score: reward_per_step
study: true
tuning_runs: 8  # a few runs of any setting keep to fixed roles
algorithms:
  eppo:
    layers: 1
    gamma: [0.7, 0.8, 0.9]
    trace_decay: [0, 0.3]
    learning_rate: [0.003, 0.006]
