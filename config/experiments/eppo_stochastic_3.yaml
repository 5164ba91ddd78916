# Ours, not the paper's: eppo on stochastic-policy task 3, in the paper's 20,000 steps.
task: stochastic_3
steps: 20000
evaluations: 20
evaluation: {at_start: true}
score: exact_reward_per_step
study: true
race: {seeds: [2, 4, 10], keep: [4, 2], held_out: 4, widen: 2}
final_runs: 16
algorithms:
  eppo:
    layers: 1
    trace_decay: 0  # nothing is observed, so `gamma` then has no effect
    learning_rate: [0.01, 0.02, 0.04]
    barrier: [0.000032, 0.00016, 0.0008]
vary: {hidden: 0}  # a control: without hidden spins, the parts of an action are independent
