"""Short runs that between them reach every learner, task and variant."""

from support import LAYERED, LINEAR, ROOT, TAXI

EXAMPLE = str(ROOT / "examples/vanilla_actor_critic.py")
SHORT = {"step_limit": 25}
# The recorded bits of most cases come from this map and this arm. "paper's" cases have the tasks' defaults.
MAP = {"layout": ("...#G", ".#.#.", ".#...", ".###.", ".....")}
ARM = {"target": (-3, 0), "start_angles": (45, 75, -45, -75), "step_limit": 12}
TASKS = {
    "stochastic_1": ("stochastic_1", {}),
    "stochastic_2": ("stochastic_2", {}),
    "stochastic_3": ("stochastic_3", {"random_good_actions": True}),
    "gridworld": ("gridworld", MAP),
    "blocker": ("blocker", {}),
    "octopus": ("octopus", ARM | {"compartments": 2, "target": (1, 1.5)}),
    "baird": ("baird", {"mode": "sampled"}),
    "mountain_car": ("mountain_car", SHORT),
    "acrobot": ("acrobot", SHORT),
    "cartpole": ("CartPole-v1", {}),
    "frozenlake": ("FrozenLake-v1", {}),
}
# Rates of their own, so that new published winners leave the fingerprints alone.
RATES = {"alpha": 0.002, "beta": 0.001, "init_scale": 0.1, "decay_steps": 100}
SETTINGS = {
    **dict.fromkeys(("enatdac", "eqnac", "nn"), RATES),
    "esarsa": {"beta": 0.001, "init_scale": 0.1, "decay_steps": 100, "final_temperature": 0.1},
    **dict.fromkeys(("q_max", "q_rho", "sarsa", "expected_sarsa"), {"alpha": 0.01}),  # noqa: RUF024 - never changed
    **dict.fromkeys(("gq", "pgq", "pgq_printed", "greedy_gq"), {"alpha": 0.01, "beta": 0.02}),  # noqa: RUF024
    "eppo": {"layers": 2, "gamma": 0.99, "trace_decay": 0.9, "barrier": 0.4, "learning_rate": 0.003, "round_steps": 50},
}
DISCOUNTED = {"gamma": 0.9, "average_reward": False, "scale_rewards": True, "normalise_alpha": True, "forgetting": 5}
VARIANTS = {
    "gibbs": ("blocker", "enatdac", {}, {"sampler": "gibbs", "hidden": 37}),
    "samples": ("blocker", "enatdac", {"rule": "farthest"}, {"samples_k": 3, "samples_l": 2, "samples_m": 4}),
    "reused samples": ("blocker", "enatdac", {"rule": "adjacent"}, {"samples_k": 3, "reuse_samples": True}),
    "raw features": ("blocker", "enatdac", {}, {"state_features": "raw", "normalise_alpha": True}),
    "random features": ("blocker", "enatdac", {}, {"state_features": "random", "feature_view": 0.3}),
    "entropy": ("blocker", "enatdac", {"start_order": "sorted"}, {"entropy_bonus": 0.1, "hidden": 32}),
    "traces": ("blocker", "enatdac", {}, {"trace_decay": 0.7, "entropy_bonus": 0.1, "forgetting": 5}),
    "through resets": ("blocker", "eqnac", {}, {"bootstrap_reset": True, "hidden": 64}),
    **{f"discounted {name}": ("blocker", name, {}, DISCOUNTED) for name in ("enatdac", "eqnac", "nn")},
    **{f"whole arm {name}": ("octopus", name, ARM, {}) for name in LAYERED},
    **{f"mean updates {name}": ("baird", name, {"mode": "sweep"}, {}) for name in LINEAR},
    "author's car": ("mountain_car", "pgq", SHORT | {"variant": "author"}, {}),
    "author's acrobot": ("acrobot", "pgq", SHORT | {"variant": "author"}, {}),
    "glie": ("gridworld", "sarsa", MAP, {"exploration": "epsilon_greedy", "glie_visits": 5}),
    "paper's task 3": ("stochastic_3", "enatdac", {}, {}),
    "paper's map": ("gridworld", "enatdac", {}, {}),
    "paper's arm": ("octopus", "enatdac", {"step_limit": 12}, {}),
    "masks": (TAXI, "eppo", {}, {"hidden": 0, "round_steps": 200}),
    "python": ("stochastic_2", EXAMPLE, {}, {}),
}
CASES = VARIANTS | {
    f"{name} {algorithm}": (task, algorithm, options, {})
    for name, (task, options) in TASKS.items()
    for algorithm in SETTINGS
}
