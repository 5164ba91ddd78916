# A reading of the blocker task: only one blocker moves in a step.
based_on: blocker
study: true
final_runs: 16
task_options: {rule: adjacent}
