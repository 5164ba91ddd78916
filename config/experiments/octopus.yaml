# The octopus arm: Figs. 4.3 and B.4 to B.6 of the paper.
task: octopus
steps: 300000
evaluations: 20
score: episode_length
algorithms:
  enatdac: &actor_critic
    alpha: [0.0004, 0.001, 0.0025]
    beta: [0.00015, 0.0005, 0.0015]
    init_scale: [0.01, 0.1]
    decay_steps: [100000, null]
  eqnac:
    <<: *actor_critic
    beta: [0.00003, 0.0001, 0.0003]
  esarsa:
    beta: [0.000012, 0.000035, 0.0001]
    final_temperature: [0.02, 0.08, 0.3]
    init_scale: [0.1, 0.3]
    decay_steps: [100000, null]
  nn: *actor_critic
