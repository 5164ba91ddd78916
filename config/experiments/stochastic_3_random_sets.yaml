# Stochastic-policy task 3 with a random set of good actions for every run, since we do not know the paper's.
based_on: stochastic_3
study: true
task_options: {random_good_actions: true}
algorithms:
  enatdac: &around_the_winner
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
  eqnac: *around_the_winner
  esarsa:
    beta: {times: [0.25, 0.5, 1, 2]}
    final_temperature: {times: [0.3, 1, 3]}
    init_scale: {times: [0.4, 1]}
  nn: *around_the_winner
