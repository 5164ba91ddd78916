"""Summaries over runs. No run is ever dropped for not being finite."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ebrl.spaces.interface import Array

RESAMPLES = 10_000
BATCH = 250  # resamples at a time, which then stay in the cache
TAIL = 0.025  # on each side of a 95% interval

Statistic = Callable[..., Array]  # takes one array per sample, and reduces the last axis of each


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float


UNKNOWN = Interval(math.nan, math.nan, math.nan)


def mean(values: Array) -> Array:
    return np.asarray(np.mean(values, axis=-1))


def median(values: Array) -> Array:
    return np.asarray(np.median(values, axis=-1))


def bootstrap_finalists(
    statistic: Statistic, samples: Sequence[Array], paired: bool = False, seed: int = 0
) -> Interval:
    """Returns a 95% percentile interval. Each sample is indexed [..., setting, run], and is resampled on its own.

    A resample draws settings, then runs of each, and pools them.
    Where `paired`, the samples are variants of the same settings, and share each draw of those.
    A resample on which the statistic is undefined, such as infinity minus infinity, widens both ends.
    A single run gives no interval.
    """
    rng = np.random.default_rng(seed)

    def batch() -> Array:
        counts = [sample.shape[-2] for sample in samples]
        shared = {count: rng.integers(count, size=(BATCH, count)) for count in sorted(set(counts))} if paired else {}
        settings = [shared[count] if paired else rng.integers(count, size=(BATCH, count)) for count in counts]
        return statistic(*(_resampled(*each, rng) for each in zip(samples, settings, strict=True)))

    with np.errstate(all="ignore"):
        estimate = float(statistic(*map(pooled, samples)))
        if min(sample.shape[-1] for sample in samples) < 2:
            return Interval(estimate, math.nan, math.nan)
        draws = np.concatenate([batch() for _ in range(RESAMPLES // BATCH)])
    low = np.quantile(np.where(np.isnan(draws), -np.inf, draws), TAIL, method="lower")
    high = np.quantile(np.where(np.isnan(draws), np.inf, draws), 1 - TAIL, method="higher")
    return Interval(estimate, float(low), float(high))


def pooled(sample: Array) -> Array:
    """The runs of all settings along one axis."""
    return sample.reshape(*sample.shape[:-2], -1)


def _resampled(sample: Array, settings: Array, rng: np.random.Generator) -> Array:
    """The resamples lie along a new first axis."""
    runs = sample.shape[-1]
    places = runs * settings[..., None] + rng.integers(runs, size=(*settings.shape, runs), dtype=np.int32)
    return np.moveaxis(pooled(sample).take(pooled(places), axis=-1), -2, 0)


def share(happened: Array) -> Interval:
    """For yes or no by [setting, run]: the exact binomial interval, and wider where the settings differ."""
    from scipy.special import betaincinv  # a quarter of the start-up of jobs that never get here

    count, runs = int(happened.sum()), happened.size
    low = betaincinv(count, runs - count + 1, TAIL) if count else 0
    high = betaincinv(count + 1, runs - count, 1 - TAIL) if count < runs else 1
    if len(happened) > 1:
        over_settings = bootstrap_finalists(mean, [happened])
        low, high = np.fmin(low, over_settings.low), np.fmax(high, over_settings.high)
    return Interval(count / runs, float(low), float(high))


def summarise(values: Array) -> dict[str, float]:
    """Returns the mean, `sd`, median and the mean's 95% t interval of one value for each run.

    Where a run has no finite value, only the median is given: the rest would hide it or be infinite. A single run
    has no `sd` and no interval. A bootstrap interval would be too narrow for the few runs that users often make.
    """
    from scipy.special import stdtrit

    summary = dict.fromkeys(("mean", "sd", "median", "ci_low", "ci_high"), math.nan) | {"median": float(median(values))}
    if np.isfinite(values).all():
        with np.errstate(over="ignore"):
            summary["mean"] = float(mean(values))
            summary["sd"] = float(np.std(values, ddof=1)) if len(values) > 1 else math.nan
        radius = float(stdtrit(len(values) - 1, 1 - TAIL)) * summary["sd"] / math.sqrt(len(values))
        summary["ci_low"], summary["ci_high"] = summary["mean"] - radius, summary["mean"] + radius
    return summary
