# Episode ends: the step limit is not an ending, so its state keeps its value.
based_on: blocker
study: true
final_runs: 16
algorithms:
  enatdac: &change {bootstrap_truncation: true}
  eqnac: *change
  esarsa: *change
  nn: *change
