# Stochastic-policy task 3: Figs. 4.1 and B.1 of the paper.
task: stochastic_3
steps: 20000
evaluations: 20
longer: {esarsa: 50000}  # the paper's footnote 3
score: exact_reward_per_step
tuning_runs: 20  # runs are short, and tend to succeed or fail outright
algorithms:
  enatdac: &actor_critic
    alpha: [0.03, 0.05, 0.08, 0.13]
    beta: [0.0005, 0.0009, 0.0015, 0.003]
    init_scale: [0.04, 0.15, 0.4]
    decay_steps: [10000, null]
  eqnac: *actor_critic
  esarsa:
    beta: [0.005, 0.015, 0.04, 0.1]
    final_temperature: [0.007, 0.02, 0.06, 0.2]
    init_scale: [1, 2, 4]
    decay_steps: [4000, null]
    anneal_steps: 20000  # the temperature then holds: cooling past its tuned value would undo a stochastic policy
  nn: *actor_critic
