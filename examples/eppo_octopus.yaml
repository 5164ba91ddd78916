# Ours, not the paper's: eppo on the octopus, in the paper's 300,000 steps. To run it, copy it to config/experiments/.
task: octopus
steps: 300000
evaluations: 20
score: episode_length
study: true
algorithms:
  eppo:
    layers: [1, 2]
    gamma: [0.9, 0.95, 0.99]
