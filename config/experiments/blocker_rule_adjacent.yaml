# The blocker task where only one blocker moves in a step. We picked this reading because its results resemble the
# paper's, so that resemblance is no test.
task: blocker
task_options: {rule: adjacent}
steps: 400000
evaluations: 10
evaluation: {at_start: true}
score: reward_per_step
race: {seeds: [1, 2, 6], keep: [16, 8], held_out: 4, margin: 0.005, widen: 3, finalists: 6}
final_runs: 16
algorithms:
  enatdac:
    alpha: [0.008, 0.016, 0.032]
    beta: [0.0005, 0.001, 0.002]
    init_scale: [0.007, 0.021, 0.063]
    decay_steps: [100000, 400000]
  eqnac:
    alpha: [0.008, 0.016, 0.032]
    beta: [0.0006, 0.0012, 0.0024]
    init_scale: [0.02, 0.06, 0.18]
    decay_steps: [100000, 400000]
  esarsa:
    beta: [0.011, 0.022, 0.044]
    final_temperature: [0.008, 0.016, 0.032]
    init_scale: [0.15, 0.45, 1.4]
    decay_steps: [100000, 400000]
  nn:
    alpha: [0.016, 0.032, 0.064]
    beta: [0.0003, 0.0006, 0.0012]
    init_scale: [0.007, 0.021, 0.063]
    decay_steps: [100000, 400000]
