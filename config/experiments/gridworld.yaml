# The grid world: Fig. B.2 of the paper. The map is ours: free cells '.', walls '#' and the goal 'G'.
task: gridworld
task_options:
  layout:
    - "...#G"
    - ".#.#."
    - ".#..."
    - ".###."
    - "....."
steps: 40000
evaluations: 20
score: exact_reward_per_step
tuning_runs: 8  # runs are short, and tend to succeed or fail outright
algorithms:
  enatdac: &actor_critic
    alpha: [0.03, 0.06, 0.12, 0.24]
    beta: [0.0004, 0.0008, 0.0016, 0.0032]
    init_scale: [0.03, 0.1, 0.5]
    decay_steps: [10000, null]
  eqnac: *actor_critic
  esarsa:
    beta: [0.04, 0.09, 0.18, 0.36]
    final_temperature: [0.02, 0.05, 0.1, 0.25]
    init_scale: [0.1, 0.3, 1]
    decay_steps: [10000, null]
  nn: *actor_critic
