# The octopus arm: Figs. 4.3 and B.4 to B.6 of the paper.
task: octopus
steps: 150000
evaluations: 10
evaluation: {at_start: true}
score: episode_length
race: {seeds: [1, 1, 4], keep: [16, 8], held_out: 8, margin: 1.5, widen: 4}
final_runs: 24
algorithms:
  enatdac:
    alpha: [0.0004, 0.001, 0.0025]
    beta: [0.00003, 0.000075, 0.00019]
    init_scale: [0.01, 0.03, 0.09]
    decay_steps: [75000, 300000, null]
  eqnac:
    alpha: [0.00034, 0.00085, 0.0021]
    beta: [0.000022, 0.000056, 0.00014]
    init_scale: [0.003, 0.009, 0.027]
    decay_steps: [75000, 300000, null]
  esarsa:
    beta: [0.000017, 0.000042, 0.000105]
    final_temperature: [0.028, 0.07, 0.175]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [75000, 300000, null]
  nn:
    alpha: [0.0004, 0.001, 0.0025]
    beta: [0.000024, 0.00006, 0.00015]
    init_scale: [0.012, 0.036, 0.108]
    decay_steps: [75000, 300000, null]
