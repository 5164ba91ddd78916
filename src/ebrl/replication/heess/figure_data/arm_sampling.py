"""The octopus's curves, and how far the Gibbs sampler's target lies from the paper's eq. 4 where policies go."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ebrl.replication.heess.figure_data.playing import healthy_policies, play
from ebrl.report.figure_data.curves import curves
from ebrl.report.figure_data.job import main
from ebrl.report.results import Results
from ebrl.spaces.interface import Array

POLICIES, STATES_PER_POLICY = 10, 8


def arm_sampling(results: Results, **options: Any) -> Iterator[pd.DataFrame]:
    yield from curves(results, **options)
    for algorithm in results.algorithms("octopus"):
        temperature = _final_temperature(results, algorithm)
        for policy in healthy_policies(results, "octopus", algorithm)[:POLICIES]:
            episode, weights = play(policy, seed=policy.origin["seed"]), policy.weights
            steps = episode.spaced(STATES_PER_POLICY + 1)[:-1]  # no action is drawn at the last state
            distances = [total_variation(weights, episode.states[step], temperature) for step in steps]
            table = pd.DataFrame({"step": steps, "temperature": temperature, "total_variation": distances})
            yield table.assign(series="state", experiment="octopus", algorithm=algorithm, seed=policy.origin["seed"])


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


if __name__ == "__main__":
    main(arm_sampling)
