# The Acrobot as the author's code runs it, at the settings that the thesis states.
based_on: acrobot_author
finalist_runs: 200
algorithms:
  q_rho: &q {alpha: 0.2}
  gq: &gradient {alpha: 0.1, beta: 0.005}
  pgq: *gradient
  q_max: *q
  pgq_printed: *gradient
  greedy_gq: *gradient
