# Sensitivity to the settings: every learning rate at three times its tuned value.
based_on: gridworld
study: true
algorithms:
  enatdac: &both {alpha: {times: 3}, beta: {times: 3}}
  eqnac: *both
  esarsa: {beta: {times: 3}}
