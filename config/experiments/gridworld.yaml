# The grid world: Fig. B.2 of the paper.
task: gridworld
steps: 40000
evaluations: 20
evaluation: {at_start: true, episodes: 100}  # these only check the exact value, which is what we judge
score: exact_reward_per_step
race: {seeds: [2, 6, 24], keep: [24, 8], held_out: 16, margin: 0.005, widen: 4}
finalist_runs: 100
algorithms:
  enatdac:
    alpha: [0.03, 0.06, 0.12, 0.24]
    beta: [0.0005, 0.001, 0.002, 0.004]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [10000, 40000, null]
  eqnac:
    alpha: [0.04, 0.08, 0.16, 0.32]
    beta: [0.0003, 0.0006, 0.0012, 0.0024]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [10000, 40000, null]
  esarsa:
    beta: [0.03, 0.06, 0.12, 0.24]
    final_temperature: [0.1, 0.2, 0.4, 0.8]
    init_scale: [0.3, 0.9, 2.7]
    decay_steps: [10000, 40000, null]
  nn:
    alpha: [0.015, 0.03, 0.06, 0.12]
    beta: [0.001, 0.002, 0.004, 0.008]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [10000, 40000, null]
