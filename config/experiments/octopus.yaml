# The octopus arm: Figs. 4.3 and B.4 to B.6 of the paper.
task: octopus
steps: 150000
evaluations: 10
evaluation: {at_start: true}
score: episode_length
race: {seeds: [1, 2, 4], keep: [8, 4], held_out: 4, widen: 2}
final_runs: 16
# Runs are dear here, so each learner's `decay_steps` is the one that its best settings had in a pilot.
algorithms:
  enatdac:
    alpha: [0.0009, 0.0018, 0.0036]
    beta: [0.000075, 0.00015, 0.0003]
    init_scale: [0.04, 0.12, 0.36]
    decay_steps: null
  eqnac:
    alpha: [0.0006, 0.0012, 0.0024]
    beta: [0.000035, 0.00007, 0.00014]
    init_scale: [0.0015, 0.0045, 0.0135]
    decay_steps: null
  esarsa:
    beta: [0.00005, 0.0001, 0.0002]
    final_temperature: [0.11, 0.2, 0.36]
    init_scale: [0.09, 0.16, 0.28]
    decay_steps: 150000
  nn:
    alpha: [0.0009, 0.0018, 0.0036]
    beta: [0.00009, 0.00018, 0.00036]
    init_scale: [0.04, 0.12, 0.36]
    decay_steps: null
