"""`ebrl.compare`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ebrl.analysis.display import chosen_metric, draw_optimum, final_table, new_axes, tidy_rows
from ebrl.analysis.runs import Runs
from ebrl.analysis.statistics import Interval, bootstrap, mean, median
from ebrl.plotting.curves import plot_curves
from ebrl.plotting.summaries import MEDIAN
from ebrl.spaces.interface import Array
from ebrl.training.record import Record


class Comparison(NamedTuple):
    table: pd.DataFrame
    axes: Axes

    def _repr_html_(self) -> str:
        return str(self.table.to_html(float_format="{:.4g}".format, na_rep=""))


def compare(runs: Mapping[str, Runs] | Sequence[Runs], metric: str | None = None, ax: Axes | None = None) -> Comparison:
    """Plots several Runs together, and tabulates each one's difference from the first at the last evaluation.

    A mapping's keys name them. The difference is of means, or of medians once any value is infinite.
    """
    named = _named(runs)
    first = next(iter(named.values()))
    for name, other in named.items():
        if (other.task, other.unit) != (first.task, first.unit):
            raise ValueError(f"{name} has {other.unit} of {other.task}, but the first has {first.unit} of {first.task}")
        metric = chosen_metric(other, metric)
    assert metric is not None

    finals = {name: final_table(each).reindex(columns=[metric])[metric].to_numpy() for name, each in named.items()}
    table = _differences({name: values[~np.isnan(values)] for name, values in finals.items()})
    table.insert(1, "diverged", [len(each.diverged) for each in named.values()])
    table.insert(0, first.unit, [each.length for each in named.values()])

    axes = ax or new_axes()
    rows = pd.concat(
        [tidy_rows(each, metric).assign(algorithm=name) for name, each in named.items()], ignore_index=True
    )
    plot_curves(rows, x=first.clock, y=metric, ax=axes, **MEDIAN)
    if all(each.optimum() == first.optimum() for each in named.values()):
        draw_optimum(axes, first, metric)
    axes.legend(title="median and quartiles")
    return Comparison(table.rename_axis(metric), axes)


def _named(runs: Mapping[str, Runs] | Sequence[Runs]) -> dict[str, Record]:
    every = list(runs.values()) if isinstance(runs, Mapping) else runs
    if not (isinstance(every, Sequence) and len(every) > 1 and all(isinstance(each, Runs) for each in every)):
        raise ValueError("compare takes a list of two or more Runs, or a mapping from names to them")
    names = list(map(str, runs)) if isinstance(runs, Mapping) else [each.algorithm for each in every]
    numbered = (name if names.count(name) == 1 else f"{name} {number}" for number, name in enumerate(names, start=1))
    return {name: each.record for name, each in zip(numbered, every, strict=True)}


def _differences(finals: Mapping[str, Array]) -> pd.DataFrame:
    """`runs` counts those that have a value: one that ended no episode lately has none."""
    centre = mean if all(np.isfinite(values).all() for values in finals.values()) else median
    reference, rows = next(iter(finals.values())), []
    for values in finals.values():
        interval = Interval(np.nan, np.nan, np.nan)
        if values is not reference and len(values) and len(reference):
            interval = bootstrap(lambda these, those: centre(these) - centre(those), [values, reference])
        rows.append([len(values), float(centre(values)) if len(values) else np.nan, *interval])
    return pd.DataFrame(rows, list(finals), ["runs", centre.__name__, "difference", "ci_low", "ci_high"])
