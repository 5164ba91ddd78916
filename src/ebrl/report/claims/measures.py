"""The quantities that claims are about, one value per run, and statistics that compare them."""

import numpy as np

from ebrl.checks.interface import Array
from ebrl.report.results import Results
from ebrl.report.statistics import mean


def final(results: Results, experiment: str, algorithm: str, metric: str | None = None) -> Array:
    """By default, of the metric that the experiment was tuned for."""
    metric = metric or results.spec(experiment, algorithm).score
    return np.asarray(results.final(experiment, algorithm, metric), float)


def during(results: Results, experiment: str, algorithm: str, metric: str, start: float, end: float) -> Array:
    """The mean over the evaluations after `start` and up to `end`, as shares of the run; at least the next one."""
    curves = results.curves(experiment, algorithm, metric)
    shares = np.round(curves.columns.to_numpy() / results.spec(experiment, algorithm).scored.length, 9)
    first = min(int(np.searchsorted(shares, start, side="right")), len(shares) - 1)
    last = max(int(np.searchsorted(shares, end, side="right")), first + 1)
    return mean(curves.to_numpy()[:, first:last])


def at(results: Results, experiment: str, algorithm: str, metric: str, share: float) -> Array:
    """The first evaluation at or after this share of the run."""
    return during(results, experiment, algorithm, metric, share - 1e-6, share)


def time_to_reach(results: Results, experiment: str, algorithm: str, level: float) -> Array:
    """The first evaluation at or above the level. A run that never gets there counts as one evaluation too late."""
    curves = results.curves(experiment, algorithm, results.spec(experiment, algorithm).score)
    steps = np.append(curves.columns, curves.columns[-1] + np.diff([0, *curves.columns])[-1])
    reached = np.column_stack([curves.to_numpy() >= level, np.ones(len(curves), bool)])
    return np.asarray(steps[reached.argmax(axis=1)], float)


def tuning_scores(results: Results, experiment: str, algorithm: str) -> Array:
    """[setting, seed], of the first round, which every setting ran."""
    return np.asarray(
        results.sweep(experiment, algorithm).query("round == 1").pivot(index="setting", columns="seed", values="score")
    )


def difference(first: Array, second: Array) -> Array:
    return mean(first) - mean(second)


def ratio(first: Array, second: Array) -> Array:
    return mean(first) / mean(second)


def paired_ratio(pairs: Array) -> Array:
    """For two values of each run, which must be resampled together."""
    return ratio(pairs[..., 0, :], pairs[..., 1, :])


def spread_difference(first: Array, second: Array) -> Array:
    return np.asarray(np.std(first, axis=-1, ddof=1) - np.std(second, axis=-1, ddof=1))
