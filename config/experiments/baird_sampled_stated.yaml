# Baird's star with sampled updates, at the settings that the thesis states.
based_on: baird_sampled
finalist_runs: 800
algorithms:
  q_rho: &q {alpha: 0.01}
  gq: &gradient {alpha: 0.1, beta: 0.1}
  pgq: *gradient
  q_max: *q
  pgq_printed: *gradient
  greedy_gq: *gradient
