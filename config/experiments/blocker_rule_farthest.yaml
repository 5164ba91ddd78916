# A reading of the blocker task: the blockers shadow the agents all the time.
based_on: blocker
study: true
final_runs: 16
task_options: {rule: farthest}
