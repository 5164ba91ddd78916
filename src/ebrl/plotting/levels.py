"""Lines and marks for what is known without training."""

import matplotlib as mpl
from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData, require
from ebrl.plotting.looks import colour_of

LEVELS = {  # by series: label and dashes
    "optimum": ("optimum", "-"),
    "independent bits": ("best independent bits", (0, (2, 3))),
    "fixed roles": ("best with fixed roles", (0, (4, 2))),
    "step limit": ("step limit", (0, (1, 2))),
}


def plot_levels(data: FigureData, experiment: str, metric: str, ax: Axes, upright: bool = False) -> None:
    """They lie above the curves, which would hide them just where they matter."""
    require("column", [metric], data.table.columns)
    rule, width = ax.axvline if upright else ax.axhline, 0.6 * mpl.rcParams["lines.linewidth"]
    for series, (label, dashes) in LEVELS.items():
        for value in data.rows(series, experiment)[metric].dropna():
            rule(value, color="black", linestyle=dashes, linewidth=width, label=label, zorder=3)
            ax.update_datalim([(value, value)], updatex=upright, updatey=not upright)
    ax.autoscale(axis="x" if upright else "y")


def plot_published(data: FigureData, ax: Axes) -> None:
    """The paper's final values, in the right margin. They come in close pairs, so they take two columns."""
    margin = ax.get_yaxis_transform()
    for number, row in enumerate(data.rows("published").itertuples()):
        place = 1.02 + 0.03 * (number % 2), row.reward_per_step
        ax.plot(*place, "<", color=colour_of(row.algorithm), transform=margin, clip_on=False)
        ax.update_datalim([(0, row.reward_per_step)], updatex=False)
    ax.plot([], [], "<", color="0.3", label="the paper's end (second-hand)")
    ax.autoscale(axis="y")
