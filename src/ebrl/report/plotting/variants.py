"""Variants of one algorithm, each from its own experiment: their curves, and every run's final value."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from ebrl.report.plotting.curves import Curves, drawable
from ebrl.report.plotting.references import draw_levels
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.plotting.style import SPARE, Look
from ebrl.report.plotting.summaries import MEDIAN
from ebrl.report.plotting.wording import metric_label

Variant = tuple[Curves, Look]
MAIN = ("#333333", "o")


def variants(sheet: Sheet, algorithm: str, metric: str, labels: Mapping[str, str]) -> list[Variant]:
    """`labels` has the main experiment first. One that does not run this algorithm is left out."""
    return [
        (Curves(sheet, experiment, algorithm, metric), Look(label, *style))
        for (experiment, label), style in zip(labels.items(), [MAIN, *SPARE], strict=False)
        if (experiment, algorithm) in sheet.results.pairs
    ]


def draw_finals(sheet: Sheet, axes: Axes, shown: Sequence[Variant]) -> None:
    for place, (curves, look) in enumerate(shown):
        final = curves.final()
        beside = place + np.linspace(-0.25, 0.25, len(final))  # in the order of the seeds
        axes.plot(beside, drawable(final), ".", color=look.colour, alpha=0.6, markeredgewidth=0, markersize=6)
        axes.plot([place - 0.36, place + 0.36], drawable([final.median()] * 2), color=look.colour, linewidth=2)
        curves.record({"series": "final", "seed": final.index, "y": final.to_numpy()})
        curves.record({"series": "final median", "y": [final.median()]})
    axes.set(xticks=[], xlabel="Single runs at the end", ylabel=metric_label(shown[0][0].metric))
    sheet.note("Dots: each run's final value, with a bar at their median.")


def curves_and_finals(sheet: Sheet, left: Axes, right: Axes, shown: Sequence[Variant]) -> None:
    right.sharey(left)
    for curves, look in shown:
        curves.draw_band(left, MEDIAN, look)
    draw_finals(sheet, right, shown)
    for axes in (left, right):
        draw_levels(sheet, axes, shown[0][0].experiment, shown[0][0].metric)
    right.set_ylabel("")
