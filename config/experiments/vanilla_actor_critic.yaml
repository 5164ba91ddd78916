# Ours, not the paper's: what does the natural gradient gain over the plain one?
based_on: stochastic_2
study: true
race: {seeds: [2, 4, 10], keep: [8, 3], held_out: 4, widen: 2}  # small, since an algorithm in Python is slow
algorithms:
  enatdac:
  eqnac:
  # In trials on tuning seeds, constant rates, larger alphas and other initial scales did no better.
  vanilla_ac:
    file: ../../examples/vanilla_actor_critic.py
    alpha: [0.002, 0.01]
    beta: [0.025, 0.05, 0.1, 0.2]
    decay_steps: [1000, 3000, 10000]
    init_scale: 0.3
