"""The words that figures use for algorithms, columns and experiments."""

ALGORITHMS = {
    "enatdac": "ENATDAC",
    "eqnac": "EQNAC",
    "esarsa": "ESARSA",
    "nn": "NN",
    "q_rho": "Q-learning",
    "gq": "GQ",
    "pgq": "PGQ",
    "q_max": "Q-learning with max",
    "pgq_printed": "PGQ as printed",
    "greedy_gq": "Greedy-GQ",
    "eppo": "EPPO (ours)",
    "vanilla_ac": "Plain actor-critic",
}

COLUMNS = {
    "step": "Training actions",
    "episode": "Training episodes",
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
    "stochastic_1": "Stochastic task 1",
    "stochastic_2": "Stochastic task 2",
    "stochastic_3": "Stochastic task 3",
    "gridworld": "Grid world",
    "blocker": "Blocker task",
    "octopus": "Octopus arm",
}

STUDIES = {  # those that have only the plain learning curves
    "vanilla_actor_critic": "the plain gradient against the natural one, on stochastic task 2",
    "gridworld_rates_low": "the grid world, at a third of the tuned rates",
    "gridworld_rates_high": "the grid world, at three times the tuned rates",
    "acrobot_described_grid": "the Acrobot at the stated rates, on the feature grid that the thesis describes",
    "mountain_car_equal_rates": "Mountain Car, with Q-learning at the rate of GQ and PGQ",
}


def name_of(algorithm: str) -> str:
    """An algorithm that we do not know keeps its own name."""
    return ALGORITHMS.get(algorithm, algorithm)


def verbatim(text: str) -> str:
    """Matplotlib would read dollars as mathematics, and leave a leading underscore's label out of the legend."""
    return " " * text.startswith("_") + text.replace("$", r"\$")


def label_of(algorithm: str) -> str:
    return verbatim(name_of(algorithm))
