# Baird's star by expected sweeps, as the thesis describes it, at the settings of the sampled runs.
based_on: baird_sampled_stated
task_options: {mode: sweep}
final_runs: 1  # nothing is random
finalist_runs: 1
