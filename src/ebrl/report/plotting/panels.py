"""The usual panels: algorithms against each other, and each algorithm's single runs."""

from collections.abc import Callable, Mapping

from matplotlib.axes import Axes
from matplotlib.gridspec import SubplotSpec

from ebrl.report.plotting.curves import Curves
from ebrl.report.plotting.references import draw_levels
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.plotting.style import Look
from ebrl.report.plotting.summaries import MEAN, Summary

SHOWN_SEEDS, OCTOPUS_SEEDS = 20, 10  # as many runs as the two works show


def compare_algorithms(
    sheet: Sheet, axes: Axes, experiment: str, metric: str, summary: Summary = MEAN, levels: bool = True
) -> None:
    for algorithm in sheet.results.algorithms(experiment):
        Curves(sheet, experiment, algorithm, metric).draw_band(axes, summary)
    if levels:
        draw_levels(sheet, axes, experiment, metric)


def single_runs(
    sheet: Sheet,
    experiment: str,
    metric: str,
    summary: Summary,
    within: SubplotSpec | None = None,
    looks_of: Callable[[Curves], Mapping[int, Look]] | None = None,
) -> list[Axes]:
    """A panel for each algorithm, all on one scale."""
    algorithms = sheet.results.algorithms(experiment)
    panels = sheet.panels(len(algorithms), 2 if len(algorithms) <= 4 else 3, within, sharex=True, sharey=True)
    for axes, algorithm in zip(panels, algorithms, strict=True):
        curves = Curves(sheet, experiment, algorithm, metric)
        curves.draw_runs(axes, summary, looks_of(curves) if looks_of else None)
        draw_levels(sheet, axes, experiment, metric)
        axes.set_title(curves.look.label)
    return panels
