# Episode ends: the step limit is not an ending, so its state keeps its value.
based_on: blocker
study: true
algorithms:
  enatdac: &around_the_winner
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
    bootstrap_truncation: true
  eqnac:
    <<: *around_the_winner
    init_scale: {times: [0.3, 1]}
  esarsa:
    beta: {times: [0.25, 0.5, 1, 2]}
    final_temperature: {times: [0.3, 1, 3]}
    init_scale: {times: [0.4, 1]}
    bootstrap_truncation: true
  nn: *around_the_winner
