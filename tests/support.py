"""Helpers of the library's tests."""

from pathlib import Path

import gymnasium
import numpy as np
import pandas as pd
from scipy.stats import chi2

from ebrl.learners.catalogue import find_algorithm

ROOT = Path(__file__).parents[1]
TAXI = next(name for name in gymnasium.registry if name.startswith("Taxi-"))  # its version is Gymnasium's
LAYERED = ("enatdac", "eqnac", "esarsa", "nn")
LINEAR = ("q_max", "q_rho", "gq", "pgq", "pgq_printed", "greedy_gq", "sarsa", "expected_sarsa")

# A right sampler fails `assert_follows` this often, so new random streams do not break the suite.
FALSE_ALARM = 1e-7


def make_agent(algorithm, interface, seed=0, **given):
    found = find_algorithm(algorithm)
    settings = found.settings.parse(given)
    return found.make(interface, settings, seed), settings


def p_value(draws, probabilities):
    """Pearson's test of the drawn numbers. The rarest outcomes are pooled until each class expects 20."""
    counts, expected = np.bincount(draws, minlength=len(probabilities)), len(draws) * probabilities
    if counts[expected < FALSE_ALARM / len(expected)].any():
        return 0.0
    classes, members, mass = [], [], 0
    for outcome in np.argsort(expected):
        members.append(outcome)
        mass += expected[outcome]
        if mass >= 20:
            classes.append(members)
            members, mass = [], 0
    statistic = sum((counts[c].sum() - expected[c].sum()) ** 2 / expected[c].sum() for c in classes)
    return chi2.sf(statistic, max(len(classes) - 1, 1))


def assert_follows(draws, probabilities):
    assert p_value(draws, np.asarray(probabilities)) > FALSE_ALARM


def assert_close(actual, expected, tolerance):
    """Within `tolerance` of the largest expected entry."""
    np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance * np.abs(expected).max())


def assert_same_weights(policy, other):
    assert policy.weights.keys() == other.weights.keys()
    for name, array in policy.weights.items():
        np.testing.assert_array_equal(array, other.weights[name], strict=True)


def assert_same_runs(runs, other):
    pd.testing.assert_frame_equal(runs.curves, other.curves, check_exact=True)
    pd.testing.assert_frame_equal(runs.diagnostics, other.diagnostics, check_exact=True)
    assert (runs.seeds, runs.diverged, runs.settings) == (other.seeds, other.diverged, other.settings)
    for pair in zip(runs.policies, other.policies, strict=True):
        assert_same_weights(*pair)


def final(runs, metric):
    """Each seed's value at the last evaluation."""
    return runs.curves[runs.curves.metric == metric].groupby("seed").value.last().to_numpy()
