# The blocker task, in the literal reading of the blockers' moves: Figs. 4.2 and B.3 of the paper.
task: blocker
steps: 400000
evaluations: 10
evaluation: {at_start: true}
score: reward_per_step
# Many settings end alike here but learn at different speeds, and four finalists would miss some of them.
race: {seeds: [1, 2, 6], keep: [16, 8], held_out: 4, margin: 0.005, widen: 3, finalists: 6}
final_runs: 16
algorithms:
  enatdac:
    alpha: [0.008, 0.016, 0.032]
    beta: [0.001, 0.002, 0.004]
    init_scale: [0.01, 0.03, 0.09]
    decay_steps: [100000, 400000]
  eqnac:
    alpha: [0.005, 0.01, 0.02]
    beta: [0.001, 0.002, 0.004]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [100000, 400000]
  esarsa:
    beta: [0.016, 0.032, 0.064]
    final_temperature: [0.009, 0.018, 0.036]
    init_scale: [0.15, 0.45, 1.4]
    decay_steps: [100000, 400000]
  nn:
    alpha: [0.01, 0.02, 0.04]
    beta: [0.0006, 0.0012, 0.0024]
    init_scale: [0.01, 0.03, 0.09]
    decay_steps: [100000, 400000]
