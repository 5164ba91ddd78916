"""The blocker task under several readings of the paper, beside the paper's own final values."""

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ebrl.report.plotting.panels import compare_algorithms
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.published import BLOCKER_FINAL
from ebrl.report.results import Results

READINGS = {
    "blocker": "Main reading",
    "blocker_per_episode": "Averaged episode by episode",
    "blocker_sorted_starts": "Agents start in order",
    "blocker_rule_adjacent": "One blocker moves per step",
    "blocker_rule_farthest": "Blockers shadow the agents",
}


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Readings of the blocker task", 6.4)
    panels = sheet.panels(len(READINGS), 3, sharey=True)
    for axes, (experiment, title) in zip(panels, READINGS.items(), strict=True):
        metric = results.spec(experiment, results.algorithms(experiment)[0]).score
        compare_algorithms(sheet, axes, experiment, metric)
        axes.set_title(title)
        _mark_published(sheet, axes, experiment)
    sheet.legend["the paper's final value"] = Line2D([], [], color="0.3", marker="<", linestyle="")
    sheet.note(
        "Each reading has its own sweep. The paper's values are a second-hand reading of its Fig. 4.2, "
        "from the repository Louiii/DPPsForRL."
    )
    return sheet.finish()


def _mark_published(sheet: Sheet, axes: Axes, experiment: str) -> None:
    """In the right margin, and in two columns, because the values come in close pairs."""
    shown = [name for name in BLOCKER_FINAL if name in sheet.results.algorithms(experiment)]
    for number, algorithm in enumerate(shown):
        value, colour = BLOCKER_FINAL[algorithm], sheet.looks[algorithm].colour
        margin = axes.get_yaxis_transform()
        axes.plot(1.03 + 0.04 * (number % 2), value, "<", color=colour, transform=margin, clip_on=False)
        sheet.record({"y": [value]}, algorithm=algorithm, series="paper's final value")
