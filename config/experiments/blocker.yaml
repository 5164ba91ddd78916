# The blocker task: Figs. 4.2 and B.3 of the paper.
task: blocker
steps: 400000
evaluations: 10
evaluation: {at_start: true}
score: reward_per_step
# Many settings end alike here but learn at different speeds, and four finalists would miss some of them.
# At some a few runs collapse, which only the last round has the seeds to see.
race: {seeds: [2, 4, 10, 32], keep: [32, 16, 12], held_out: 16, margin: 0.005, widen: 4, finalists: 8}
final_runs: 48
algorithms:
  enatdac:
    alpha: [0.006, 0.012, 0.024, 0.048]
    beta: [0.0005, 0.001, 0.002, 0.004]
    init_scale: [0.01, 0.03, 0.09]
    decay_steps: [100000, 400000, null]
  eqnac:
    alpha: [0.004, 0.008, 0.016, 0.032]
    beta: [0.0008, 0.0016, 0.0032, 0.0064]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [100000, 400000, null]
  esarsa:
    beta: [0.008, 0.016, 0.032, 0.064]
    final_temperature: [0.012, 0.024, 0.048, 0.096]
    init_scale: [0.1, 0.3, 0.9]
    decay_steps: [100000, 400000, null]
  nn:
    alpha: [0.01, 0.02, 0.04, 0.08]
    beta: [0.0004, 0.0008, 0.0016, 0.0032]
    init_scale: [0.007, 0.021, 0.063]
    decay_steps: [100000, 400000, null]
