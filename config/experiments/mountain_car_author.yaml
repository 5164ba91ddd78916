# Mountain Car as the author's code runs it: the thesis's Fig. 4.2 at our sweep's settings.
task: mountain_car
task_options: {variant: author}
episodes: 500
evaluations: 100
score: episode_length
algorithms:
  q_rho: &q
    alpha: [0.02, 0.03, 0.04, 0.05, 0.065, 0.08, 0.1, 0.125, 0.15, 0.175, 0.2, 0.25,
            0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 0.9, 1]
  gq: &gradient
    alpha: [0.1, 0.2, 0.4, 0.6, 1]
    beta: [0, 0.0001, 0.001, 0.005, 0.05]  # at 0, gq and pgq are q_rho
  pgq: *gradient
  q_max: *q
  pgq_printed: *gradient
  greedy_gq: *gradient
