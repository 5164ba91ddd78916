# The octopus arm: Figs. 4.3 and B.4 to B.6 of the paper.
task: octopus
steps: 150000
evaluations: 10
evaluation: {at_start: true}
score: episode_length
race: {seeds: [1, 2, 4], keep: [12, 6], held_out: 4, widen: 2}
final_runs: 16
algorithms:
  enatdac:
    alpha: [0.0009, 0.0018, 0.0036]
    beta: [0.000075, 0.00015, 0.0003]
    init_scale: [0.04, 0.12, 0.36]
    decay_steps: [150000, null]
  eqnac:
    alpha: [0.00045, 0.0009, 0.0018]
    beta: [0.00006, 0.00012, 0.00024]
    init_scale: [0.003, 0.009, 0.027]
    decay_steps: [150000, null]
  esarsa:
    beta: [0.00004, 0.00008, 0.00016]
    final_temperature: [0.06, 0.12, 0.24]
    init_scale: [0.1, 0.3, 0.9]
    decay_steps: [150000, null]
  nn:
    alpha: [0.0009, 0.0018, 0.0036]
    beta: [0.00009, 0.00018, 0.00036]
    init_scale: [0.04, 0.12, 0.36]
    decay_steps: [150000, null]
