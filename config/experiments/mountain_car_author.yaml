# Mountain Car as the author's code runs it: the thesis's Fig. 4.2 at tuned settings.
task: mountain_car
task_options: {variant: author}
episodes: 500
evaluations: 100
evaluation: {at_start: true}
score: episode_length
race: {seeds: [1, 3, 6], keep: [8, 5], held_out: 4, margin: 10, widen: 2}
final_runs: 20
algorithms:
  q_rho: &q
    alpha: [0.062, 0.07, 0.079, 0.088, 0.099, 0.11, 0.12, 0.14, 0.16, 0.18, 0.2, 0.22, 0.25,
            0.28, 0.31, 0.35, 0.4, 0.45, 0.5, 0.56, 0.63, 0.71, 0.79, 0.89, 1]
  gq: &gradient
    alpha: [0.06, 0.12, 0.24, 0.48, 0.96]
    beta: [0.00006, 0.00024, 0.00096, 0.00384, 0.01536]  # never 0, where these are Q-learning
  pgq: *gradient
  q_max: *q
  pgq_printed: *gradient
  greedy_gq: *gradient
