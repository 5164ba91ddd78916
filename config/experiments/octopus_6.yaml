# The arm of 6 compartments that the paper's website showed, at the settings that won with 4.
based_on: octopus
study: true
task_options: {compartments: 6}
evaluations: 10
final_runs: 8
