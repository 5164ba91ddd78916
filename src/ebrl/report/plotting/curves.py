"""One algorithm's learning curves in one experiment, and the ways to draw them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullFormatter

from ebrl.checks.interface import Array
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.plotting.style import BLUE, Look
from ebrl.report.plotting.summaries import MEAN, MEDIAN, Summary, has_infinite, summarise
from ebrl.report.plotting.wording import metric_label

SINGLE_RUN = Look("single run", "0.55")
MOST_MARKERS = 25  # a curve with more points has a marker on every tenth
FAR = 1e60  # Matplotlib's ticks overflow long before doubles do


class Curves:
    """Making one puts its count of diverged runs on the sheet, so that no figure can leave that out."""

    def __init__(self, sheet: Sheet, experiment: str, algorithm: str, metric: str, whole: bool = False) -> None:
        self.sheet, self.experiment, self.algorithm, self.metric = sheet, experiment, algorithm, metric
        self.look = sheet.looks[algorithm]
        self.table = sheet.results.curves(experiment, algorithm, metric, whole).iloc[: sheet.seeds]
        self.diverged = self.table.index.intersection(sheet.results.runs(experiment, algorithm).diverged)
        sheet.count_diverged(experiment, algorithm, len(self.diverged), len(self.table))
        if self.table.empty:
            sheet.note(f"{self.look.label} has no values of {metric}.")
        elif self.table.isna().any(axis=None):
            sheet.note("Where a run finished no episode between two evaluations, it has no value there.")

    def final(self) -> pd.Series:
        return self.sheet.results.final(self.experiment, self.algorithm, self.metric).loc[self.table.index]

    def draw_band(self, axes: Axes, summary: Summary = MEAN, look: Look | None = None) -> None:
        self.sheet.note(f"Lines: {summary.name} of {{runs}} runs. Bands: {summary.band}.", len(self.table))
        look = look or self.look
        points = self._draw_summary(axes, summary, look)
        low, high = drawable(points.low), drawable(points.high)
        axes.fill_between(points.x, low, high, color=look.colour, alpha=0.14, linewidth=0)
        self.record(points)

    def draw_line(self, axes: Axes, summary: Summary, look: Look, series: str | None = None) -> None:
        points = self._draw_summary(axes, summary, look).drop(columns=["low", "high"])
        self.record(points.assign(series=series) if series else points)

    def draw_runs(self, axes: Axes, summary: Summary, looks: Mapping[int, Look] | None = None) -> None:
        """Each run in grey, or in its entry in `looks`, under their summary in blue."""
        name = (MEDIAN if has_infinite(self.table) else summary).name
        self.draw_line(axes, summary, Look(f"{name} of {len(self.table)} runs", BLUE))
        axes.lines[-1].set_linewidth(2.2)
        for seed, run in self.table.iterrows():
            look = looks[seed] if looks else SINGLE_RUN
            (line,) = axes.plot(run.index, drawable(run), color=look.colour, linewidth=0.7)
            self.sheet.legend.setdefault(look.label, line)
            self.record({"series": look.label, "seed": seed, "x": run.index, "y": run.to_numpy()})

    def record(self, points: Any) -> None:
        names = {"experiment": self.experiment, "algorithm": self.algorithm, "metric": self.metric}
        self.sheet.record(points, **names, runs=len(self.table), diverged=len(self.diverged))

    def _draw_summary(self, axes: Axes, summary: Summary, look: Look) -> pd.DataFrame:
        if has_infinite(self.table):
            self.sheet.note(
                f"Where a curve has infinite values, its line is the median and any band the {MEDIAN.band}; "
                "each ends where it becomes infinite."
            )
        points = summarise(self.table, summary)
        every = 1 if len(points) <= MOST_MARKERS else (len(points) // 20, len(points) // 10)
        style = {"color": look.colour, "marker": look.marker, "linestyle": look.line, "markevery": every}
        (line,) = axes.plot(points.x, drawable(points.y), **style, markerfacecolor="none", zorder=3)  # type: ignore[arg-type]
        self.sheet.legend.setdefault(look.label, line)
        self._label(axes)
        return points

    def _label(self, axes: Axes) -> None:
        protocol = self.sheet.results.spec(self.experiment, self.algorithm).protocol
        steps = "Updates" if protocol["task"] == "baird" else "Training actions"
        axes.set(xlabel=steps if protocol["steps"] else "Training episodes", ylabel=metric_label(self.metric))
        axes.update_datalim([(0, 0)], updatey=False)
        axes.set_xmargin(0.02)
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
        if (protocol["steps"] or 0) >= 10_000:
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))


def drawable(values: Any) -> Array:
    values = np.asarray(values, float)
    return np.where(np.abs(values) <= FAR, values, np.nan)


def use_log_scale(axes: Axes) -> None:
    """Call it after drawing. Over a few decades or fewer, the ticks are plain numbers."""
    if not any(panel.dataLim.y1 > 0 for panel in axes.get_shared_y_axes().get_siblings(axes)):
        return
    axes.set_yscale("log")
    low, high = axes.get_ylim()
    if high < 1e4 * low and high < 1e6:
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 100 * low else (1, 3)))
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter(NullFormatter())
