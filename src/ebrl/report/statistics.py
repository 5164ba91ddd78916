"""Summaries over runs. Runs are what gets resampled, and none is ever dropped for not being finite."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ebrl.checks.interface import Array

RESAMPLES = 10_000
CONFIDENCE = 0.95

Statistic = Callable[..., Array]  # takes one array per sample, and reduces the last axis of each


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


def mean(values: Array) -> Array:
    return np.asarray(np.mean(values, axis=-1))


def median(values: Array) -> Array:
    return np.asarray(np.median(values, axis=-1))


def bootstrap(statistic: Statistic, samples: Sequence[Array], seed: int = 0) -> Interval:
    """A 95% percentile interval, with each sample resampled on its own along its last axis.

    A resample on which the statistic is undefined, such as infinity minus infinity, widens both ends.
    A single run gives no interval.
    """
    rng = np.random.default_rng(seed)
    with np.errstate(all="ignore"):
        estimate = float(statistic(*samples))
        if min(sample.shape[-1] for sample in samples) < 2:
            return Interval(estimate, math.nan, math.nan)
        draws = statistic(*(_resampled(sample, rng) for sample in samples))
    tail = (1 - CONFIDENCE) / 2
    low = np.quantile(np.where(np.isnan(draws), -np.inf, draws), tail, method="lower")
    high = np.quantile(np.where(np.isnan(draws), np.inf, draws), 1 - tail, method="higher")
    return Interval(estimate, float(low), float(high))


def _resampled(sample: Array, rng: np.random.Generator) -> Array:
    """The resamples lie along a new first axis."""
    runs = sample.shape[-1]
    return np.moveaxis(sample[..., rng.integers(runs, size=(RESAMPLES, runs))], -2, 0)


def summarise(values: Array) -> dict[str, float]:
    """Where a run has no finite value, only the median is given: the rest would hide it or be infinite."""
    summary = dict.fromkeys(("mean", "sd", "median", "ci_low", "ci_high"), math.nan) | {"median": float(median(values))}
    if np.isfinite(values).all():
        summary["mean"], summary["ci_low"], summary["ci_high"] = bootstrap(mean, [values])
        with np.errstate(over="ignore"):
            summary["sd"] = float(np.std(values, ddof=1)) if len(values) > 1 else math.nan
    return summary
