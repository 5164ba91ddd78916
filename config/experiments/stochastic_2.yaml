# Stochastic-policy task 2: Figs. 4.1 and B.1 of the paper.
task: stochastic_2
steps: 20000
evaluations: 10
longer: {esarsa: 50000}  # the paper's footnote 3
evaluation: {at_start: true}
score: exact_reward_per_step
race: {seeds: [2, 6, 24], keep: [24, 8], held_out: 16, margin: 0.017, widen: 4}
finalist_runs: 100
algorithms:
  enatdac:
    alpha: [0.02, 0.04, 0.08, 0.16]
    beta: [0.0004, 0.0008, 0.0016, 0.0032]
    init_scale: [0.04, 0.12, 0.36]
    decay_steps: [5000, 20000, null]
  eqnac:
    alpha: [0.015, 0.03, 0.06, 0.12]
    beta: [0.0007, 0.0014, 0.0028, 0.0056]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [5000, 20000, null]
  esarsa:
    beta: [0.03, 0.06, 0.12, 0.24]
    final_temperature: [0.1, 0.2, 0.4, 0.8]
    init_scale: [0.3, 0.9, 2.7]
    decay_steps: [1000, 4000, null]
    anneal_steps: 20000  # the temperature then holds: cooling past its tuned value would undo a stochastic policy
  nn:
    alpha: [0.01, 0.02, 0.04, 0.08]
    beta: [0.0005, 0.001, 0.002, 0.004]
    init_scale: [0.03, 0.09, 0.27]
    decay_steps: [5000, 20000, null]
