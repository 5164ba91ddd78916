# Stochastic-policy task 1: Figs. 4.1 and B.1 of the paper.
task: stochastic_1
steps: 20000
evaluations: 20
longer: {esarsa: 50000}  # the paper's footnote 3
score: exact_reward_per_step
tuning_runs: 12  # runs are short, and tend to succeed or fail outright
algorithms:
  enatdac: &actor_critic
    alpha: [0.012, 0.025, 0.05, 0.1]
    beta: [0.0007, 0.0014, 0.003, 0.006]
    init_scale: [0.1, 0.3, 1]
    decay_steps: [10000, null]
  eqnac: *actor_critic
  esarsa:
    beta: [0.007, 0.015, 0.035, 0.08]
    final_temperature: [0.01, 0.05, 0.3, 1]
    init_scale: [0.1, 0.3, 1]
    decay_steps: [10000, null]
  nn: *actor_critic
