# Stochastic-policy task 2: Figs. 4.1 and B.1 of the paper.
task: stochastic_2
steps: 20000
evaluations: 20
longer: {esarsa: 50000}  # the paper's footnote 3
score: exact_reward_per_step
tuning_runs: 8  # runs are short, and tend to succeed or fail outright
algorithms:
  enatdac: &actor_critic
    alpha: [0.02, 0.04, 0.08, 0.16]
    beta: [0.0003, 0.0007, 0.0014, 0.003]
    init_scale: [0.03, 0.1, 0.4]
    decay_steps: [10000, null]
  eqnac: *actor_critic
  esarsa:
    beta: [0.015, 0.04, 0.1, 0.25]
    final_temperature: [0.06, 0.15, 0.35, 0.8]
    init_scale: [0.4, 1, 2]
    decay_steps: [1500, null]
    anneal_steps: 20000  # the temperature then holds: cooling past its tuned value would undo a stochastic policy
  nn: *actor_critic
