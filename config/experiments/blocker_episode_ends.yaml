# Other treatments of an episode's end, at the settings that won on the blocker.
based_on: blocker
study: true
final_runs: 16
vary:
  bootstrap_reset: true  # learning goes on through the reset, as in a task that never ends
  bootstrap_truncation: true  # the step limit is not an ending, so its state keeps its value
  initial_average_reward: 0  # in place of -1; ESARSA keeps no average
