"""Does Gibbs sampling handicap ESARSA? It draws from the tempered joint, which is eq. 4 only at T = 1."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from ebrl.checks.interface import Array
from ebrl.policies.policy import Policy
from ebrl.report.plotting.curves import Curves
from ebrl.report.plotting.panels import OCTOPUS_SEEDS
from ebrl.report.plotting.playing import healthy_policies, play
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.variants import curves_and_finals, variants
from ebrl.report.results import Results

SAMPLERS = {"octopus": "ESARSA, Gibbs sampling", "octopus_exact_sampling": "ESARSA, exact sampling"}
STATES_PER_POLICY = 8


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Gibbs sampling against exact sampling on the octopus arm", 3.6)
    curves, finals, distances = sheet.figure.subplots(1, 3, width_ratios=(2.2, 1, 1.6))
    curves_and_finals(sheet, curves, finals, variants(sheet, "esarsa", "episode_length", SAMPLERS))
    curves.set_ylim(bottom=0)

    labels = [_draw_distances(sheet, distances, *each) for each in enumerate(results.algorithms("octopus"))]
    distances.set_xticks(range(len(labels)), labels)
    distances.set(ylabel="Total variation from eq. 4", ylim=(-0.03, 1.03), xlim=(-0.6, len(labels) - 0.4))
    sheet.note(
        "Right: the distance between the paper's eq. 4 and the Gibbs sampler's target, exact over all "
        f"actions, at {STATES_PER_POLICY} evenly spaced states of one episode by each of up to "
        f"{OCTOPUS_SEEDS} policies, the first that did not diverge. At temperature T = 1 it is 0."
    )
    return sheet.finish()


def total_variation(weights: Mapping[str, Array], observation: Array, temperature: float) -> float:
    bits = len(weights["action_bias"])
    actions = np.arange(2**bits)[:, None] >> np.arange(bits) & 1
    state = (observation - weights["input_shift"]) * weights["input_scale"]
    hidden = actions @ weights["action_weights"] + state @ weights["state_weights"] + weights["hidden_bias"]
    direct = actions @ weights["action_bias"]
    # Eq. 4 sums the hidden units out and then divides by T. The sampler divides first.
    equation_4 = _normalised((direct + _softplus(hidden).sum(axis=1)) / temperature)
    target = _normalised(direct / temperature + _softplus(hidden / temperature).sum(axis=1))
    return float(np.abs(equation_4 - target).sum() / 2)


def _softplus(x: Array) -> Array:
    return np.asarray(np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x))))  # quicker than logaddexp


def _normalised(log_weights: Array) -> Array:
    weights = np.exp(log_weights - log_weights.max())
    return np.asarray(weights / weights.sum())


def _final_temperature(results: Results, algorithm: str) -> float:
    settings = results.runs("octopus", algorithm).settings
    if "final_temperature" not in settings:
        return 1.0
    annealed = min(1, results.spec("octopus", algorithm).final_protocol().length / settings["anneal_steps"])
    return float(settings["final_temperature"] ** annealed)


def _distances(policy: Policy, temperature: float) -> dict[int, float]:
    episode, weights = play(policy, seed=policy.origin["seed"]), policy.weights
    steps = episode.spaced(STATES_PER_POLICY + 1)[:-1]  # no action is drawn at the last state
    return {step: total_variation(weights, episode.states[step], temperature) for step in steps}


def _draw_distances(sheet: Sheet, axes: Axes, place: int, algorithm: str) -> str:
    """Returns the label of its column."""
    look = Curves(sheet, "octopus", algorithm, "episode_length").look  # counts its diverged runs
    temperature = _final_temperature(sheet.results, algorithm)
    labels = {"experiment": "octopus", "algorithm": algorithm, "metric": "total_variation"}
    values: list[float] = []
    for policy in healthy_policies(sheet.results, "octopus", algorithm)[:OCTOPUS_SEEDS]:
        found = _distances(policy, temperature)
        points = {"x": list(found), "y": list(found.values()), "temperature": temperature}
        sheet.record(points, **labels, series="state", seed=policy.origin["seed"])
        values += found.values()
    if values:
        beside, median = place + np.linspace(-0.25, 0.25, len(values)), np.median(values)
        axes.plot(beside, values, ".", color=look.colour, alpha=0.6, markeredgewidth=0, markersize=6)
        axes.plot([place - 0.36, place + 0.36], [median] * 2, color=look.colour, linewidth=2)
        sheet.record({"y": [median], "temperature": temperature}, **labels, series="median")
    return f"{look.label}\nT = {temperature:.3g}"
