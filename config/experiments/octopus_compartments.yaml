# The arm of 6 compartments that the paper's website showed, at the settings that won with 4.
based_on: octopus
study: true
final_runs: 8
vary: {compartments: 6}
