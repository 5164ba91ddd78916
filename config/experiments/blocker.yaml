# The blocker task: Figs. 4.2 and B.3 of the paper.
task: blocker
steps: 400000
evaluations: 10
score: reward_per_step
algorithms:
  enatdac: &actor_critic
    alpha: [0.006, 0.012, 0.024, 0.04]
    beta: [0.0005, 0.001, 0.002, 0.004]
    init_scale: [0.01, 0.03, 0.1]
    decay_steps: [200000, null]
  eqnac:
    <<: *actor_critic
    alpha: [0.003, 0.006, 0.012, 0.024]
    init_scale: [0.03, 0.1, 0.3]
  esarsa:
    beta: [0.008, 0.016, 0.032, 0.064]
    final_temperature: [0.005, 0.015, 0.04, 0.1]
    init_scale: [0.15, 0.4, 1]
    decay_steps: [200000, null]
  nn: *actor_critic
