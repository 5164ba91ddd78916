# Baird's star with sampled updates, as the author's code runs it: the thesis's Fig. 4.1 at tuned settings.
task: baird
task_options: {mode: sampled}
steps: 500
evaluations: 100
evaluation: {at_start: true}
score: max_abs_q  # the true values are 0, so this is the true error. A blow-up can win on MSPBE, by saturating the policy
race: {seeds: [8, 24, 64], keep: [8, 5], held_out: 32, margin: 0.1, widen: 4}
final_runs: 24
algorithms:
  q_rho: &q {alpha: 0.01}  # as stated: it diverges at any rate, so a race would only pick the smallest
  gq: &gradient
    alpha: [0.012, 0.024, 0.048, 0.096, 0.192]
    beta: [0.012, 0.024, 0.048, 0.096, 0.192]
  pgq: *gradient
  q_max: *q
  pgq_printed: *gradient
  greedy_gq: *gradient
