"""The bits of a short run of every learner on every task. They show a change of results, not that a result is right.

`python tests/test_fingerprints.py` renews them. Do that only in a commit that changes results on purpose.
"""

import hashlib
import json
from pathlib import Path

import pytest
from support import LAYERED, LINEAR, TAXI

import ebrl

FILE = Path(__file__).parent / "data/fingerprints.json"
EXAMPLE = str(Path(__file__).parents[1] / "examples/vanilla_actor_critic.py")
SHORT = {"step_limit": 25}
TASKS = {
    "stochastic_1": ("stochastic_1", {}),
    "stochastic_2": ("stochastic_2", {}),
    "stochastic_3": ("stochastic_3", {"random_good_actions": True}),
    "gridworld": ("gridworld", {}),
    "blocker": ("blocker", {}),
    "octopus": ("octopus", {"compartments": 2, "target": (1, 1.5), "step_limit": 12}),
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
    **{f"whole arm {name}": ("octopus", name, {"step_limit": 12}, {}) for name in LAYERED},
    **{f"mean updates {name}": ("baird", name, {"mode": "sweep"}, {}) for name in LINEAR},
    "author's car": ("mountain_car", "pgq", SHORT | {"variant": "author"}, {}),
    "author's acrobot": ("acrobot", "pgq", SHORT | {"variant": "author"}, {}),
    "glie": ("gridworld", "sarsa", {}, {"exploration": "epsilon_greedy", "glie_visits": 5}),
    "masks": (TAXI, "eppo", {}, {"hidden": 0, "round_steps": 200}),
    "python": ("stochastic_2", EXAMPLE, {}, {}),
}
CASES = VARIANTS | {
    f"{name} {algorithm}": (task, algorithm, options, {})
    for name, (task, options) in TASKS.items()
    for algorithm in SETTINGS
}


def fingerprint(task, algorithm, options, given):
    plays = task not in {"baird", "mountain_car", "acrobot"}
    runs = ebrl.train(
        task, algorithm, seeds=[0, 1], steps=200, evaluations=2, task_options=options,
        evaluation={"episodes": 2, "step_limit": 20} if plays else {}, **SETTINGS.get(algorithm, {}) | given,
    )  # fmt: skip
    assert not runs.diverged
    curves = runs.curves.to_csv(lineterminator="\n").encode()
    weights = b"".join(array.tobytes() for policy in runs.policies for array in policy.weights.values())
    return hashlib.sha256(curves + weights).hexdigest()[:16]


@pytest.mark.parametrize("case", CASES)
def test_a_run_has_the_recorded_bits(case):
    assert fingerprint(*CASES[case]) == json.loads(FILE.read_bytes())[case]


if __name__ == "__main__":
    FILE.write_text(json.dumps({name: fingerprint(*case) for name, case in CASES.items()}, indent=1) + "\n")
