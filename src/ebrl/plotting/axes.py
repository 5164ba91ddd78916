"""Finishing touches for one panel."""

import math

from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, LogLocator, MaxNLocator, NullFormatter

from ebrl.plotting.wording import COLUMNS

MARKERS_PER_LINE = 7
SPANS_DECADES = {"mspbe", "mspbe_uniform", "max_abs_q", "max_abs_theta", "theta_l1"}  # best on a logarithmic axis


def tidy(axes: Axes) -> None:
    """Puts words in place of column names, starts a training axis at zero, and staggers the lines' markers."""
    if axes.get_xlabel() in ("step", "episode"):
        axes.set_xlim(left=0)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=True))
        if axes.get_xlim()[1] >= 10_000:
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    for label in (axes.xaxis.label, axes.yaxis.label):
        label.set_text(COLUMNS.get(label.get_text(), label.get_text()))
    marked = [line for line in axes.lines if line.get_marker() != "None" and len(line.get_path()) > 2]
    for number, line in enumerate(marked):
        if line.get_linestyle() != "None" and line.get_markevery() is None:
            points = len(line.get_path())
            gap = max(points // MARKERS_PER_LINE, min(len(marked), points // 3))
            line.set_markevery((number * gap // len(marked), gap))


def use_log_scale(axes: Axes, which: str = "y", top: float = math.inf) -> None:
    """Makes an axis logarithmic, and cuts y at `top`. Call it after drawing, or seaborn averages the logarithms."""
    if not getattr(axes.dataLim, f"{which}1") > 0:
        return
    axes.set(**{f"{which}scale": "log"})
    axes.autoscale(axis="x" if which == "x" else "y")
    axis = axes.xaxis if which == "x" else axes.yaxis
    if 0 < top < axes.dataLim.y1:
        axes.set_ylim(axes.dataLim.minposy / 2, top)
    low, high = axis.get_view_interval()
    if high < 1e3 * low and high < 1e6:  # over a few decades, plain numbers read better
        ticks = MaxNLocator(4) if high < 5 * low else LogLocator(subs=(1, 2, 5) if high < 30 * low else (1, 3))
        axis.set_major_locator(ticks)
        axis.set_major_formatter("{x:g}")
        axis.set_minor_formatter(NullFormatter())
