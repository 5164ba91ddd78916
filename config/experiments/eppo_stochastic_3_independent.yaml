# A control: eppo with no hidden spins, so that the action's parts are independent, at the setting that won with them.
based_on: eppo_stochastic_3
study: true
algorithms:
  eppo: {hidden: 0}
