# The grid world: Fig. B.2 of the paper.
task: gridworld
steps: 40000
evaluations: 20
evaluation: {at_start: true}
score: exact_reward_per_step
race: {seeds: [2, 6, 32], keep: [32, 10], held_out: 16, margin: 0.005, widen: 4}
finalist_runs: 200
algorithms:
  enatdac:
    alpha: [0.03, 0.06, 0.12, 0.24]
    beta: [0.0008, 0.0016, 0.0032, 0.0064]
    init_scale: [0.02, 0.06, 0.18]
    decay_steps: [10000, 40000, null]
  eqnac:
    alpha: [0.04, 0.08, 0.16, 0.32]
    beta: [0.00025, 0.0005, 0.001, 0.002]
    init_scale: [0.02, 0.06, 0.18]
    decay_steps: [10000, 40000, null]
  esarsa:
    beta: [0.05, 0.1, 0.2, 0.4]
    final_temperature: [0.06, 0.12, 0.24, 0.48]
    init_scale: [0.1, 0.3, 0.9]
    decay_steps: [10000, 40000, null]
  nn:
    alpha: [0.025, 0.05, 0.1, 0.2]
    beta: [0.001, 0.002, 0.004, 0.008]
    init_scale: [0.02, 0.06, 0.18]
    decay_steps: [10000, 40000, null]
