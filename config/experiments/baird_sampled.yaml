# Baird's star with sampled updates, as the author's code runs it: the thesis's Fig. 4.1 at our sweep's settings.
task: baird
task_options: {mode: sampled}
steps: 500
evaluations: 100
score: mspbe
tuning_runs: 20  # runs are short, and their errors have a heavy tail
algorithms:
  q_rho: &q
    alpha: [0.0001, 0.0002, 0.0003, 0.0005, 0.0007, 0.001, 0.0015, 0.002, 0.003, 0.005, 0.007,
            0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1]
  gq: &gradient
    alpha: [0.05, 0.1, 0.2, 0.4, 0.6, 0.9]
    beta: [0.04, 0.1, 0.2, 0.35]
  pgq: *gradient
  q_max: *q
  pgq_printed: *gradient
  greedy_gq: *gradient
