# Episode ends: learning goes on through the reset, as in a task that never ends.
based_on: blocker
study: true
final_runs: 16
algorithms:
  enatdac: &change {bootstrap_reset: true}
  eqnac: *change
  esarsa: *change
  nn: *change
