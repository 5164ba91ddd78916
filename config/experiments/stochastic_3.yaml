# Stochastic-policy task 3: Figs. 4.1 and B.1 of the paper.
task: stochastic_3
steps: 20000
evaluations: 20
longer: {esarsa: 50000}  # the paper's footnote 3
evaluation: {at_start: true}
score: exact_reward_per_step
# Good settings differ most on this task, and four finalists leave its intervals too wide to decide.
race: {seeds: [2, 6, 32], keep: [32, 12], held_out: 16, margin: 0.017, widen: 4, finalists: 8}
finalist_runs: 200
algorithms:
  enatdac:
    alpha: [0.02, 0.04, 0.08, 0.16]
    beta: [0.0006, 0.0012, 0.0024, 0.0048]
    init_scale: [0.07, 0.21, 0.63]
    decay_steps: [5000, 20000, null]
  eqnac:
    alpha: [0.03, 0.06, 0.12, 0.24]
    beta: [0.0005, 0.001, 0.002, 0.004]
    init_scale: [0.05, 0.15, 0.45]
    decay_steps: [5000, 20000, null]
  esarsa:
    beta: [0.007, 0.014, 0.028, 0.056]
    final_temperature: [0.02, 0.04, 0.08, 0.16]
    init_scale: [0.7, 2.1, 6.3]
    decay_steps: [2000, 8000, null]
    anneal_steps: 20000  # the temperature then holds: cooling past its tuned value would undo a stochastic policy
  nn:
    alpha: [0.03, 0.06, 0.12, 0.24]
    beta: [0.0008, 0.0016, 0.0032, 0.0064]
    init_scale: [0.05, 0.15, 0.45]
    decay_steps: [5000, 20000, null]
