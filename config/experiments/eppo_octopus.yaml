# Ours, not the paper's: eppo on the octopus, in the paper's 150,000 steps.
task: octopus
steps: 150000
evaluations: 10
evaluation: {at_start: true}
score: episode_length
study: true
tuning_runs: 2  # runs differ little
final_runs: 6
algorithms:
  eppo:
    layers: 1
    gamma: [0.8, 0.9, 0.95, 0.98]
vary: {hidden: 0}  # a control: without hidden spins, the parts of an action are independent
