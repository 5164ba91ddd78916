"""The words that several figures use: names of metrics and tasks, and what we had to reconstruct."""

METRICS = {
    "reward_per_step": "Reward per step",
    "exact_reward_per_step": "Exact reward per step",
    "mean_episode_reward_per_step": "Mean of episodes' reward per step",
    "episode_return": "Return per episode",
    "episode_length": "Steps per episode",
    "termination_rate": "Share of episodes that terminate",
    "mspbe": "MSPBE",
    "mspbe_uniform": "MSPBE, uniformly weighted",
    "max_abs_q": "Largest |Q|",
    "max_abs_theta": "Largest |θ|",
    "theta_l1": "Sum of |θ|",
    "policy_samples_per_step": "Policy samples per step",
}

PAPER_TASKS = {
    "stochastic_1": "Stochastic-policy task 1",
    "stochastic_2": "Stochastic-policy task 2",
    "stochastic_3": "Stochastic-policy task 3",
    "gridworld": "Grid world",
    "blocker": "Blocker task",
    "octopus": "Octopus arm",
}

RECONSTRUCTED = {
    **dict.fromkeys(("stochastic_1", "stochastic_2", "stochastic_3"), "the sets of good actions"),
    "gridworld": "the grid's map and start cells",
    "blocker": "the blockers' rule, the agents' start order and how reward is averaged",
    "octopus": "the arm's dimensions, target, start poses and input scales",
    "baird": "the star's features (from the author's code)",
    "mountain_car": "the car's dynamics, rewards and step cap, and the number of episodes",
    "acrobot": "the Acrobot's dynamics, rewards and grid bounds, and the number of episodes",
}

SAMPLED = "Each evaluation is a sample, so it can exceed the optimum by chance."


def metric_label(metric: str) -> str:
    return METRICS.get(metric, metric)
