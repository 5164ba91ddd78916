"""Lays the sources' own results over ours. They are always hollow marks, and their curves are dotted."""

from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData
from ebrl.plotting.looks import colour_of, looks
from ebrl.plotting.summaries import FAR
from ebrl.plotting.wording import COLUMNS, label_of

PAPER, LOGS = "the paper", "the author's logs"
MOST_MARKERS = 10
ROW_OFFSET = 0.2  # of our runs above the middle of a row, and of the source's below it


def sampled(metric: str) -> str:
    """Returns the column of the source's values. Where we compute a policy's value exactly, the paper samples it."""
    return metric.removeprefix("exact_")


def _hollow(colour: str, marker: str = "o") -> dict[str, Any]:
    return {
        "color": colour,
        "marker": marker,
        "markerfacecolor": "white",
        "markeredgewidth": 0.55 * mpl.rcParams["lines.linewidth"],
        "markersize": 0.95 * mpl.rcParams["lines.markersize"],
    }


def plot_source(
    rows: pd.DataFrame,
    *,
    x: str,
    y: str,
    ax: Axes,
    label: str = PAPER,
    statistic: str = "mean",
    bars: str = "",
    colour: str | None = None,
) -> None:
    """Draws the source's curve for each algorithm.

    Args:
        rows: The figure's rows of the series `source`, for one experiment. There may be none.
        x: The column that counts training time.
        y: The metric.
        ax: The panel.
        label: What the legend calls the source.
        statistic: "mean" or "median", over the source's runs.
        bars: "deviation" for one standard deviation each way, or "range" for the lowest and the highest run.
        colour: By default, each algorithm's own.
    """
    y = sampled(y)
    rows = rows.dropna(subset=y)
    if rows.empty:
        return
    width = 0.7 * mpl.rcParams["lines.linewidth"]
    for algorithm, (own_colour, marker) in looks(rows.algorithm).items():
        own = rows[rows.algorithm == algorithm]
        values = own.groupby(x)[y]
        line = values.agg(statistic)
        gap = -(-len(line) // MOST_MARKERS)
        style = _hollow(colour or own_colour, "o" if colour else marker)
        ax.plot(line, linestyle=":", linewidth=width, markevery=((len(line) - 1) % gap, gap), zorder=4, **style)
        if bars:
            spread = own.set_index(x).deviation if own.seed.isna().all() else values.std()
            low, high = (values.min(), values.max()) if bars == "range" else (line - spread, line + spread)
            ax.vlines(line.index, low, high, color=style["color"], linewidth=0.6 * width, alpha=0.8, zorder=3)
    ax.plot([], [], linestyle=":", linewidth=width, label=label, **_hollow("black"))


def last_values(rows: pd.DataFrame, clock: str = "step") -> pd.DataFrame:
    """Returns each algorithm's rows of its last evaluation."""
    return rows[rows[clock] == rows.groupby("algorithm")[clock].transform("max")]


def plot_ends(data: FigureData, experiment: str, metric: str, source: pd.DataFrame, ax: Axes) -> None:
    """Draws a row per algorithm: our runs' final values, and below them the source's, each with a bar at the mean."""
    algorithms, theirs = data.algorithms(experiment), last_values(source)
    rng, size = np.random.default_rng(0), mpl.rcParams["lines.markersize"]
    for row, algorithm in enumerate(algorithms):
        colour = colour_of(algorithm)
        ours = data.finals(experiment, algorithms=[algorithm])[metric]
        drawable = ours.where(ours.abs() <= FAR)
        places = row - ROW_OFFSET + rng.uniform(-0.13, 0.13, len(ours))
        faint = min(0.7, 6 / np.sqrt(len(ours)))
        ax.plot(drawable, places, "o", color=colour, markersize=0.6 * size, markeredgewidth=0, alpha=faint)
        _plot_bar(drawable.mean(skipna=False), row - ROW_OFFSET, ax)
        values = theirs[theirs.algorithm == algorithm][sampled(metric)]
        ax.plot(values, [row + ROW_OFFSET] * len(values), linestyle="none", **_hollow(colour))
        if len(values) > 1:
            _plot_bar(values.mean(), row + ROW_OFFSET, ax)
    ax.set_yticks(range(len(algorithms)), map(label_of, algorithms))
    ax.locator_params("x", nbins=4, steps=[1, 2, 5, 10])
    ax.set(xlabel=f"{COLUMNS[metric]} at the end", ylim=(len(algorithms) - 0.5, -0.5))


def _plot_bar(value: float, place: float, ax: Axes) -> None:
    ax.vlines(value, place - ROW_OFFSET, place + ROW_OFFSET, color="black", zorder=4)
