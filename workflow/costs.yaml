# Rough costs on one core, by which the progress bar weighs jobs. Only their ratios matter, and no result depends on them.
# After a full run, `python scripts/renew_costs.py` writes the costs that it measured.

# Of any job, apart from training, by the suffix of its output.
output_seconds: {.ebrl: 0.5, .csv: 1, .png: 3, .pdf: 3, .gif: 10, .ipynb: 10, other: 0.05}
# Of one step of one run, with its share of the evaluations, by task.
step_microseconds:
  stochastic_1: 0.5
  stochastic_2: 0.5
  stochastic_3: 0.5
  gridworld: 0.5
  blocker: 0.5
  octopus: 5
  baird: 3
  mountain_car: 0.06
  acrobot: 0.15
  other: 20
# What an algorithm adds to each step.
algorithm_microseconds: {eppo: 7, vanilla_ac: 20, other: 0}
# The length of an episode, where an experiment counts episodes.
episode_steps: {mountain_car: 3000, acrobot: 700, other: 100}
