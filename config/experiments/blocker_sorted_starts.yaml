# A reading of the blocker task: the agents start in order from left to right.
based_on: blocker
study: true
task_options: {start_order: sorted}
