"""A line and a band from many runs. A run that is not finite is never dropped."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd


class Summary(NamedTuple):
    name: str
    band: str
    compute: Callable[[pd.DataFrame], tuple[pd.Series, pd.Series, pd.Series]]  # line, low, high


def _quantile(table: pd.DataFrame, share: float, method: str) -> pd.Series:
    """Interpolating next to an infinite value would give NaN, so `method` then picks one run's value."""
    method = method if has_infinite(table) else "linear"
    return table.quantile(share, interpolation=method)


def _quartiles(table: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    return _quantile(table, 0.25, "lower"), _quantile(table, 0.75, "higher")


MEAN = Summary(
    "mean",
    "±1 standard deviation",
    lambda table: (table.mean(), table.mean() - table.std(), table.mean() + table.std()),
)
# For logarithmic axes, where the mean less one standard deviation may be negative.
MEAN_AND_RANGE = Summary("mean", "lowest to highest run", lambda table: (table.mean(), table.min(), table.max()))
MEDIAN = Summary("median", "lower to upper quartile", lambda table: (table.median(), *_quartiles(table)))


def has_infinite(table: pd.DataFrame) -> bool:
    return bool(np.isinf(table.to_numpy()).any())


def summarise(table: pd.DataFrame, summary: Summary) -> pd.DataFrame:
    """From a row per run and a column per evaluation. An infinite value makes any summary the median."""
    summary = MEDIAN if has_infinite(table) else summary
    with np.errstate(all="ignore"):
        line, low, high = summary.compute(table)
    columns = {"series": summary.name, "x": table.columns, "y": line, "low": low, "high": high}
    return pd.DataFrame(columns).reset_index(drop=True)
