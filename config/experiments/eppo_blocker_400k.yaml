# Ours, not the paper's: eppo on the blocker, in the paper's 400,000 steps. eppo_blocker takes its winner.
task: blocker
steps: 400000
evaluations: 10
score: reward_per_step
study: true
race: {seeds: [2, 3], keep: [2], held_out: 2, widen: 1}
final_runs: 10
algorithms:
  eppo:
    layers: 1
    gamma: [0.5, 0.6, 0.7]
    trace_decay: 0
    learning_rate: [0.003, 0.005]
vary:
  hidden: 0  # a control: without hidden spins, the parts of an action are independent
  steps: [100000, 200000]  # eppo plans for the length of its run, so each length needs its own
