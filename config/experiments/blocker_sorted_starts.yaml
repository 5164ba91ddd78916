# A reading of the blocker task: the agents start in order from left to right.
based_on: blocker
study: true
task_options: {start_order: sorted}
algorithms:
  enatdac: &around_the_winner
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
  eqnac:
    <<: *around_the_winner
    init_scale: {times: [0.3, 1]}
  esarsa:
    beta: {times: [0.25, 0.5, 1, 2]}
    final_temperature: {times: [0.3, 1, 3]}
    init_scale: {times: [0.4, 1]}
  nn: *around_the_winner
