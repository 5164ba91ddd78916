# Episode ends: learning goes on through the reset, as in a task that never ends.
based_on: blocker
study: true
algorithms:
  enatdac: &around_the_winner
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
    bootstrap_reset: true
  eqnac:
    <<: *around_the_winner
    init_scale: {times: [0.3, 1]}
  esarsa:
    beta: {times: [0.25, 0.5, 1, 2]}
    final_temperature: {times: [0.3, 1, 3]}
    init_scale: {times: [0.4, 1]}
    bootstrap_reset: true
  nn: *around_the_winner
