"""Lines for what is known without training: the optimum, baselines and the like."""

from itertools import cycle
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData, require
from ebrl.plotting.wording import verbatim

BASELINE_DASHES = [(5, 2), (1, 1.5), (6, 1.5, 1, 1.5), (2.5, 2.5), (9, 2)]


class Level(NamedTuple):
    value: float
    is_baseline: bool
    look: dict[str, Any]  # keyword arguments for a Matplotlib line


def levels_of(data: FigureData, experiment: str, metric: str) -> dict[str, Level]:
    """Returns the experiment's levels, by their labels."""
    require("column", [metric], data.table.columns)
    width, levels = mpl.rcParams["lines.linewidth"], []
    known = {"optimum": ("optimum", "-"), **data.glossary.levels, "step limit": ("step limit", (0, (1, 2)))}
    for series, (label, dashes) in known.items():
        look = {"color": "black", "linestyle": dashes, "linewidth": 0.6 * width, "label": label, "zorder": 3}
        levels += [Level(value, False, look) for value in data.rows(series, experiment)[metric].dropna()]
    baselines = data.rows("baseline", experiment).dropna(subset=metric)
    for name, value, pattern in zip(baselines.algorithm, baselines[metric], cycle(BASELINE_DASHES)):
        label = verbatim(f"{name} (baseline)")
        look = {"color": "0.4", "linestyle": (0, pattern), "linewidth": 0.8 * width, "label": label, "zorder": 3}
        levels.append(Level(value, True, look))
    return {level.look["label"]: level for level in levels}


def plot_levels(data: FigureData, experiment: str, metric: str, ax: Axes, upright: bool = False) -> None:
    """Draws the optimum and the other known levels above the curves, which would hide them just where they matter."""
    rule = ax.axvline if upright else ax.axhline
    for level in levels_of(data, experiment, metric).values():
        rule(level.value, **level.look)
        ax.update_datalim([(level.value, level.value)], updatex=upright, updatey=not upright)
    ax.autoscale(axis="x" if upright else "y")
