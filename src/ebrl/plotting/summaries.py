"""A line and a band from many runs, as arguments for `sns.lineplot`."""

import numpy as np
import pandas as pd

from ebrl.plotting.looks import Options

FAR = 1e60  # counts as infinite: Matplotlib's ticks overflow long before doubles do


def _deviation(runs: pd.Series) -> tuple[float, float]:
    """The band stops at the lowest and the highest run, so it never reaches a value that is impossible."""
    values = runs.to_numpy()
    mean, deviation = values.mean(), values.std(ddof=1)
    return max(mean - deviation, values.min()), min(mean + deviation, values.max())


def _drawable(value: float) -> float:
    return value if abs(value) <= FAR else np.nan


def _quartiles(runs: pd.Series) -> tuple[float, float]:
    low, high = np.quantile(runs.to_numpy(), (0.25, 0.75))
    return _drawable(low), _drawable(high)


def median(runs: pd.Series) -> float:
    return _drawable(float(np.median(runs.to_numpy())))


def with_stand_ins(values: pd.Series) -> pd.Series:
    """seaborn drops infinite values without a word. These finite ones keep their rank, and are never drawn."""
    return values.mask(values.abs() > FAR, np.sign(values) * FAR**2)


MEAN: Options = {"estimator": "mean", "errorbar": _deviation}
MEAN_AND_RANGE: Options = {"estimator": "mean", "errorbar": lambda runs: (runs.min(), runs.max())}
MEDIAN: Options = {"estimator": median, "errorbar": _quartiles}
