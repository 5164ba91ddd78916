# The average reward starts at 0 rather than at -1.
based_on: blocker
study: true
algorithms:
  enatdac: &around_the_winner
    alpha: {times: [0.25, 0.5, 1, 2]}
    beta: {times: [0.5, 1, 2]}
    init_scale: {times: [1, 3]}
    initial_average_reward: 0
  eqnac:
    <<: *around_the_winner
    init_scale: {times: [0.3, 1]}
  nn: *around_the_winner
