# A reading of the blocker task: the agents start in order from left to right.
based_on: blocker
study: true
finalist_runs: 24
task_options: {start_order: sorted}
