"""The words that figures use for algorithms and columns."""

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
    "eppo": "EPPO",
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


def name_of(algorithm: str) -> str:
    """Returns the name that readers are shown. An algorithm that we do not know keeps its own."""
    return ALGORITHMS.get(algorithm, algorithm)


def verbatim(text: str) -> str:
    """Escapes a label, since Matplotlib reads dollars as mathematics and leaves `_name` out of a legend."""
    label = text.replace("$", r"\$")
    return f" {label}" if label.startswith("_") else label


def label_of(algorithm: str) -> str:
    return verbatim(name_of(algorithm))
