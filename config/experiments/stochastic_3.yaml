# Stochastic-policy task 3: Figs. 4.1 and B.1 of the paper.
task: stochastic_3
steps: 20000
evaluations: 10
longer: {esarsa: 50000}  # the paper's footnote 3
evaluation: {at_start: true}
score: exact_reward_per_step
# Good settings differ most on this task, and four finalists leave its intervals too wide to decide.
race: {seeds: [2, 6, 32], keep: [24, 12], held_out: 16, margin: 0.017, widen: 4, finalists: 8}
finalist_runs: 100
algorithms:
  enatdac:
    alpha: [0.0125, 0.025, 0.05, 0.1]
    beta: [0.0005, 0.001, 0.002, 0.004]
    init_scale: [0.01, 0.03, 0.09]
    decay_steps: [20000, 80000, null]
  eqnac:
    alpha: [0.02, 0.04, 0.08, 0.16]
    beta: [0.001, 0.002, 0.004, 0.008]
    init_scale: [0.02, 0.06, 0.18]
    decay_steps: [5000, 20000, null]
  esarsa:
    beta: [0.02, 0.04, 0.08, 0.16]
    final_temperature: [0.04, 0.08, 0.16, 0.32]
    init_scale: [0.6, 1.8, 5.4]
    decay_steps: [2000, 8000, null]
    anneal_steps: 20000  # the temperature then holds: cooling past its tuned value would undo a stochastic policy
  nn:
    alpha: [0.005, 0.01, 0.02, 0.04]
    beta: [0.002, 0.004, 0.008, 0.016]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [5000, 20000, null]
