"""Learning curves and final values from a tidy table, with no diverged run left out."""

from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from ebrl.plotting.axes import tidy
from ebrl.plotting.data import require
from ebrl.plotting.looks import Options, by_algorithm
from ebrl.plotting.summaries import FAR, MEAN, MEDIAN, median, with_stand_ins
from ebrl.plotting.wording import COLUMNS


def plot_curves(runs: pd.DataFrame, *, x: str, y: str, ax: Axes, **options: Any) -> dict[str, int]:
    """Draws curves whose values may be infinite. Returns each line's number of diverged runs, and writes it on `ax`.

    `runs` has a row per run and evaluation: `algorithm`, `seed`, `x`, `y` and, if known, `diverged`. By default each
    algorithm has its mean and standard deviation; `options` go to seaborn. Once a value is infinite there is no mean,
    so the lines are then medians and the bands quartiles, and each ends where it becomes infinite.
    """
    require("column", [x, y], runs.columns)
    options = by_algorithm(runs) | MEAN | options
    infinite = runs[y].abs() > FAR
    failed = (np.isinf(runs[y]) | runs.get("diverged", False)).groupby([options["hue"], runs.seed], sort=False).any()
    counts = failed.groupby(level=0, sort=False).agg(["sum", "size"])
    remarks = [f"{label}: {count} of {size} diverged" for label, (count, size) in counts.iterrows() if count]
    if infinite.any():
        if options["estimator"] is not median and counts["size"].max() > 1:
            remarks.append("medians and quartiles")
        options |= MEDIAN if options["errorbar"] else {"estimator": median}
    # seaborn draws a lone value without asking the estimator, so that one needs no stand-in.
    alone = runs[y].groupby([options["hue"], runs[x]]).transform("count") == 1
    values = with_stand_ins(runs[y].mask(infinite & alone))
    if values.notna().any():
        sns.lineplot(runs.assign(**{y: values}), x=x, y=y, ax=ax, **options)
    else:
        remarks.append("no values")
    if remarks:
        earlier = sum(text.get_text().count("\n") + 1 for text in ax.texts)
        place = {"xycoords": "axes fraction", "xytext": (0, -1.2 * earlier), "textcoords": "offset fontsize"}
        ax.annotate("\n".join(remarks), (1, 1), ha="right", va="top", size="x-small", in_layout=False, **place)  # type: ignore[arg-type]
    ax.set(xlabel=x, ylabel=y)
    tidy(ax)
    return dict(counts["sum"].items())


def plot_finals(finals: pd.DataFrame, *, x: str, ax: Axes, look: Options | None = None) -> None:
    """Draws a row for each algorithm, or each line of `look`, with a dot per run and a bar at their median."""
    require("column", [x], finals.columns)
    look, size = look or by_algorithm(finals), mpl.rcParams["lines.markersize"]
    rows = {"y": look["hue"], "order": look["hue_order"], "orient": "y", "ax": ax}
    dots = {"hue": look["hue"], "palette": look["palette"], "size": 0.75 * size, "alpha": 0.7, "jitter": 0.25}
    sns.stripplot(x=finals[x].where(finals[x].abs() <= FAR), legend=False, **rows, **dots)
    medians = with_stand_ins(finals[x]).dropna().groupby(look["hue"]).agg(median).reindex(look["hue_order"])
    places = np.arange(len(medians))
    ax.vlines(medians, places - 0.38, places + 0.38, color="black", zorder=4)
    ax.locator_params("x", nbins=4, steps=[1, 2, 5, 10])
    ax.set(xlabel=f"{COLUMNS.get(x, x)} at the end", ylabel="", ylim=(len(medians) - 0.5, -0.5))
