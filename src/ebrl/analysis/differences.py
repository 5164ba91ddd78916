"""95% intervals for the difference between two samples of runs, which hold their level with few runs.

A percentile bootstrap does not: with three runs a side it excludes 0 in about one null trial in five.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats

from ebrl.analysis.statistics import TAIL, Interval
from ebrl.spaces.interface import Array

# Runs often either succeed or fail. Two a side then fall wholly apart by chance in up to one trial in eight.
LEAST_RUNS = 3


class _Variance(NamedTuple):
    """The estimated variance of a mean, with the degrees of freedom of that estimate."""

    value: float
    freedom: int


def difference_of_means(these: Array, those: Array) -> Interval:
    """Returns the mean of `these` minus that of `those`, which are finite values with one for each run.

    The interval is the wider of Welch's and Student's. Welch's allows for unequal spreads, and Student's for a small
    sample that by chance shows no spread. Its ends are NaN if a side has fewer than three runs.
    """
    estimate = float(these.mean() - those.mean())
    if min(len(these), len(those)) < LEAST_RUNS:
        return Interval(estimate, math.nan, math.nan)
    radius = _radius_over_runs(these, those, [])
    return Interval(estimate, estimate - radius, estimate + radius)


def difference_on_episodes(these: Array, those: Array) -> Interval:
    """Returns the difference of the means of two sides that played the same episodes.

    A side is indexed [run, episode] if it stands for an algorithm, and [episode] if it is one fixed policy. The
    interval covers both the choice of episodes and the choice of runs. Its ends are NaN with under three of either.
    """
    estimate = float(these.mean() - those.mean())
    by_episode = np.atleast_2d(these).mean(axis=0) - np.atleast_2d(those).mean(axis=0)
    by_run = [side.mean(axis=1) for side in (these, those) if side.ndim == 2]
    if min(map(len, [by_episode, *by_run])) < LEAST_RUNS:
        return Interval(estimate, math.nan, math.nan)
    if len(by_run) == 2:
        radius = _radius_over_runs(by_run[0], by_run[1], [_variance_of_mean(by_episode)])
    else:
        radius = _radius([_variance_of_mean(sample) for sample in (by_episode, *by_run)])
    return Interval(estimate, estimate - radius, estimate + radius)


def difference_of_medians(these: Array, those: Array) -> Interval:
    """Returns the median of `these` minus that of `those`, whose values may be infinite.

    The interval spans all differences between the two medians' own 95% intervals, so it is wider than it need be.
    Its ends are NaN if a side has fewer than six runs.
    """
    with np.errstate(invalid="ignore"):
        estimate = float(np.median(these) - np.median(those))
    own, other = _median_bounds(these), _median_bounds(those)
    if own is None or other is None:
        return Interval(estimate, math.nan, math.nan)
    low, high = own[0] - other[1], own[1] - other[0]  # infinity minus infinity could be anything
    return Interval(estimate, -math.inf if math.isnan(low) else low, math.inf if math.isnan(high) else high)


def _median_bounds(values: Array) -> tuple[float, float] | None:
    """Returns the order statistics that bound the median by the sign test, if there are enough values."""
    outside = int(stats.binom.ppf(TAIL, len(values), 0.5))
    ordered = sorted(values.tolist())
    return (ordered[outside - 1], ordered[-outside]) if outside else None


def _radius_over_runs(these: Array, those: Array, other_sources: Sequence[_Variance]) -> float:
    freedom = len(these) + len(those) - 2
    pooled = (len(these) * these.var() + len(those) * those.var()) / freedom
    student = [_Variance(float(pooled * (1 / len(these) + 1 / len(those))), freedom)]
    welch = [_variance_of_mean(these), _variance_of_mean(those)]
    return max(_radius([*student, *other_sources]), _radius([*welch, *other_sources]))


def _variance_of_mean(values: Array) -> _Variance:
    return _Variance(float(values.var(ddof=1)) / len(values), len(values) - 1)


def _radius(sources: Sequence[_Variance]) -> float:
    """Returns half the width of the t interval of a sum, with Satterthwaite's degrees of freedom."""
    total = sum(source.value for source in sources)
    if total in (0, math.inf):
        return total
    freedom = 1 / sum((source.value / total) ** 2 / source.freedom for source in sources)
    return float(stats.t.ppf(1 - TAIL, freedom)) * math.sqrt(total)
