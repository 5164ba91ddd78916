# A reading of the paper's measure: each episode's reward per step is averaged, rather than the steps pooled.
based_on: blocker
study: true
final_runs: 16
score: mean_episode_reward_per_step
