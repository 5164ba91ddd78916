# Ours, not the paper's: how few steps will do? eppo plans for the length of its run, so each length needs its own.
based_on: eppo_blocker_400k
study: true
steps: 100000
evaluations: 1
