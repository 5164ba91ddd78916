# Rough costs on one core, by which the progress bar weighs jobs. Only their ratios matter, and no result depends on them.
# After a full run, `python scripts/renew_costs.py` writes the costs that it measured.

# Of any job, apart from training, by the suffix of its output.
output_seconds: {.ebrl: 0.046, .csv: 0.99, .png: 1.2, .pdf: 1.2, .gif: 5.0, .ipynb: 3.9, other: 0.0037}
# Of one step of one run, with its share of the evaluations, by task.
step_microseconds:
  stochastic_1: 0.4
  stochastic_2: 0.49
  stochastic_3: 0.55
  gridworld: 0.46
  blocker: 0.58
  octopus: 4.4
  baird: 11.0
  mountain_car: 0.031
  acrobot: 0.07
  other: 20
# What an algorithm adds to each step.
algorithm_microseconds: {eppo: 3.6, vanilla_ac: 36.0, other: 0}
# The length of an episode, where an experiment counts episodes.
episode_steps: {mountain_car: 3000, acrobot: 700, other: 100}
