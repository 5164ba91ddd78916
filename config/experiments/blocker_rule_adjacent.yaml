# A reading of the blocker task: only one blocker moves in a step.
based_on: blocker
study: true
task_options: {rule: adjacent}
