# Stochastic-policy task 1: Figs. 4.1 and B.1 of the paper.
task: stochastic_1
steps: 20000
evaluations: 10
longer: {esarsa: 50000}  # the paper's footnote 3
evaluation: {at_start: true}
score: exact_reward_per_step
race: {seeds: [2, 6, 24], keep: [24, 8], held_out: 16, margin: 0.025, widen: 4}
finalist_runs: 100
algorithms:
  enatdac:
    alpha: [0.02, 0.04, 0.08, 0.16]
    beta: [0.0003, 0.0006, 0.0012, 0.0024]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [5000, 20000, null]
  eqnac:
    alpha: [0.02, 0.04, 0.08, 0.16]
    beta: [0.0003, 0.0006, 0.0012, 0.0024]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [5000, 20000, null]
  esarsa:
    beta: [0.006, 0.012, 0.024, 0.048]
    final_temperature: [0.1, 0.2, 0.4, 0.8]
    init_scale: [0.005, 0.015, 0.045]
    decay_steps: [2000, 8000, null]
    anneal_steps: 20000  # the temperature then holds: cooling past its tuned value would undo a stochastic policy
  nn:
    alpha: [0.03, 0.06, 0.12, 0.24]
    beta: [0.0005, 0.001, 0.002, 0.004]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [5000, 20000, null]
