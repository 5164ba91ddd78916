# Ours, not the paper's: a length at which eppo seldom stops short of the optimum. `ebrl.train` takes it from here.
based_on: eppo_blocker_400k
study: true
steps: 1000000
final_runs: 6
