# The octopus arm: Figs. 4.3 and B.4 to B.6 of the paper.
task: octopus
steps: 300000
evaluations: 20
evaluation: {at_start: true}
score: episode_length
race: {seeds: [1, 1, 4], keep: [32, 12], held_out: 8, margin: 1.5, widen: 4}
finalist_runs: 32
algorithms:
  enatdac:
    alpha: [0.0006, 0.0012, 0.0024, 0.0048]
    beta: [0.00025, 0.0005, 0.001, 0.002]
    init_scale: [0.01, 0.03, 0.09]
    decay_steps: [75000, 300000, null]
  eqnac:
    alpha: [0.0003, 0.0006, 0.0012, 0.0024]
    beta: [0.00002, 0.00004, 0.00008, 0.00016]
    init_scale: [0.003, 0.009, 0.027]
    decay_steps: [75000, 300000, null]
  esarsa:
    beta: [0.000015, 0.00003, 0.00006, 0.00012]
    final_temperature: [0.025, 0.05, 0.1, 0.2]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [75000, 300000, null]
  nn:
    alpha: [0.0006, 0.0012, 0.0024, 0.0048]
    beta: [0.0001, 0.0002, 0.0004, 0.0008]
    init_scale: [0.012, 0.036, 0.108]
    decay_steps: [75000, 300000, null]
