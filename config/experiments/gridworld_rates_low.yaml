# Sensitivity to the settings: every learning rate at a third of its tuned value.
based_on: gridworld
study: true
algorithms:
  enatdac: &both {alpha: {times: 0.333}, beta: {times: 0.333}}
  eqnac: *both
  esarsa: {beta: {times: 0.333}}
