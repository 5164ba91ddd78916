"""Lines for what is known without training."""

import matplotlib as mpl
from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData, require


def plot_levels(data: FigureData, experiment: str, metric: str, ax: Axes, upright: bool = False) -> None:
    """Draws the optimum and the other known levels above the curves, which would hide them just where they matter."""
    require("column", [metric], data.table.columns)
    rule, width = ax.axvline if upright else ax.axhline, 0.6 * mpl.rcParams["lines.linewidth"]
    levels = {"optimum": ("optimum", "-"), **data.glossary.levels, "step limit": ("step limit", (0, (1, 2)))}
    for series, (label, dashes) in levels.items():
        for value in data.rows(series, experiment)[metric].dropna():
            rule(value, color="black", linestyle=dashes, linewidth=width, label=label, zorder=3)
            ax.update_datalim([(value, value)], updatex=upright, updatey=not upright)
    ax.autoscale(axis="x" if upright else "y")
