"""The quantities that claims are about, each by [finalist, run], and statistics that compare them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ebrl.analysis.statistics import mean, median
from ebrl.report.claims.evidence import Evidence, Measurable
from ebrl.report.not_run import NotRun
from ebrl.spaces.interface import Array

if TYPE_CHECKING:
    import pandas as pd


def final(evidence: Evidence, experiment: str, algorithm: str, metric: str) -> Array:
    """Returns each run's final value."""
    return evidence.values(experiment, algorithm, f"final {metric}", lambda runs: runs.final(metric))


def during(evidence: Evidence, experiment: str, algorithm: str, metric: str, start: float, end: float) -> Array:
    """Returns each run's mean over the evaluations after `start` and up to `end`, which are shares of the run."""
    name = f"{metric} from {start:.0%} to {end:.0%} of the run"
    return evidence.values(experiment, algorithm, name, lambda runs: _window(runs, metric, start, end))


def at(evidence: Evidence, experiment: str, algorithm: str, metric: str, share: float) -> Array:
    """Returns each run's first evaluation at or after this share of the run."""
    name = f"{metric} at {share:.0%} of the run"
    return evidence.values(experiment, algorithm, name, lambda runs: _window(runs, metric, share - 1e-6, share))


def _window(runs: Measurable, metric: str, start: float, end: float) -> Array:
    """Returns each run's mean over a window, which is widened to the next evaluation if it holds none."""
    curves = runs.curves(metric)
    shares = np.round(curves.columns.to_numpy() / runs.length, 9)
    if shares[-1] < end:
        raise NotRun(f"{metric} at {end:.0%} of the run")
    first = min(int(np.searchsorted(shares, start, side="right")), len(shares) - 1)
    last = max(int(np.searchsorted(shares, end, side="right")), first + 1)
    return mean(curves.to_numpy()[:, first:last])


def shares_of_optimum(runs: Measurable, whole: bool = False) -> "pd.DataFrame":
    """Returns the exact values by [run, evaluation], on a scale from 0 for the task's worst to 1 for its optimum."""
    metric = "exact_reward_per_step"
    worst, best = runs.worst_and_best(metric)
    return (runs.curves(metric, whole) - worst) / (best - worst)


def share_of_optimum(evidence: Evidence, experiment: str, algorithm: str, whole: bool = False) -> Array:
    """Returns each run's share at the common length or, if `whole`, at the end of a run that goes on for longer."""
    name = f"{'last' if whole else 'final'} share of the optimum"
    return evidence.values(experiment, algorithm, name, lambda runs: shares_of_optimum(runs, whole).iloc[:, -1])


def first_time(reached: "pd.DataFrame") -> Array:
    """Returns when `reached`, by [run, evaluation], is first true. If it never is, that is one evaluation too late."""
    steps = reached.columns
    steps = np.append(steps, steps[-1] + np.diff([0, *steps])[-1])
    return np.asarray(steps[np.column_stack([reached, np.ones(len(reached), bool)]).argmax(axis=1)], float)


def around_own_mean(values: Array) -> Array:
    """Centres each finalist's runs, so that their pooled spread is that between seeds, and not between settings."""
    return np.asarray(values - mean(values)[..., None])


def stacked(samples: Sequence[Array]) -> Array:
    """Returns one sample whose parts are resampled together. It cuts any part to which an override gave more runs."""
    finalists, runs = np.min([sample.shape for sample in samples], axis=0)
    return np.array([sample[:finalists, :runs] for sample in samples])


def difference(first: Array, second: Array) -> Array:
    return mean(first) - mean(second)


def ratio(first: Array, second: Array) -> Array:
    return mean(first) / mean(second)


def ratio_of_medians(first: Array, second: Array) -> Array:
    return median(first) / median(second)


def paired_ratio(pairs: Array) -> Array:
    """Returns the ratio of the means of two values of each run, which are stacked so as to be resampled together."""
    return ratio(pairs[..., 0, :], pairs[..., 1, :])


def spread_difference(first: Array, second: Array) -> Array:
    return np.asarray(np.std(first, axis=-1, ddof=1) - np.std(second, axis=-1, ddof=1))


def quartile_spread_difference(first: Array, second: Array) -> Array:
    """Returns the difference of the interquartile ranges."""
    first_range, second_range = (np.subtract(*np.quantile(each, [0.75, 0.25], axis=-1)) for each in (first, second))
    return np.asarray(first_range - second_range)
