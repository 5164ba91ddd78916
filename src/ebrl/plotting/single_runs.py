"""Every run of an algorithm as a thin line, under their summary."""

from collections.abc import Iterator

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData
from ebrl.plotting.looks import Options, colour_of
from ebrl.plotting.sheet import Sheet
from ebrl.plotting.wording import label_of


def thin_lines(runs: pd.DataFrame, marked: str = "", label: str = "") -> Options:
    """Returns options for `sns.lineplot`: a grey line per run, or a dashed black one if its column `marked` is true."""
    other = "other run" if marked else "single run"
    kinds = (runs[marked].map({True: label, False: other}) if marked else pd.Series(other, runs.index)).rename("run")
    order = [kind for kind in (other, label) if kind in set(kinds)]
    return {
        **{"units": "seed", "estimator": None, "linewidth": 0.45 * mpl.rcParams["lines.linewidth"]},
        **{"hue": kinds, "hue_order": order, "palette": {other: "0.55", label: "black"}},
        **{"style": kinds, "style_order": order, "dashes": {other: "", label: (5, 2)}},
    }


def thick_line(runs: pd.DataFrame) -> Options:
    """Returns options for `sns.lineplot` that draw the summary of one algorithm's runs, in its colour."""
    width = 1.5 * mpl.rcParams["lines.linewidth"]
    return {"color": colour_of(runs.algorithm.iloc[0]), "linewidth": width, "errorbar": None}


def share_marked(runs: pd.DataFrame, marked: str) -> str:
    marks = runs.groupby("seed")[marked].first()
    return f"{marks.sum() or 'none'} of {len(marks)}"


def panel_per_algorithm(data: FigureData, sheet: Sheet) -> Iterator[tuple[Axes, pd.DataFrame]]:
    """Yields titled panels on one scale, each with its algorithm's curves."""
    algorithms = data.algorithms()
    panels = sheet.panels(len(algorithms), 2, aspect=0.4, share_y=True)
    for axes, algorithm in zip(panels, algorithms, strict=True):
        axes.set_title(label_of(algorithm))
        yield axes, data.curves(algorithms=[algorithm])
