"""Fig. 4.1 of the paper: the three stochastic-policy tasks."""

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ebrl.report.plotting.panels import SHOWN_SEEDS, compare_algorithms
from ebrl.report.plotting.references import levels
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.wording import SAMPLED
from ebrl.report.results import Results
from ebrl.tasks.stochastic import StochasticPolicy

METRIC = "reward_per_step"
HEADINGS = {
    "Task": 1,
    "Action bits N": 2,
    "States K": 1.5,
    "Hidden units": 2,
    "Good actions": 5,
    "Optimum": 1.5,
    "Independent bits": 2.5,
}  # and their columns' widths


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Stochastic-policy task (after Heess et al., Fig. 4.1)", 4.1, SHOWN_SEEDS)
    top, bottom = sheet.cells(2, 1, height_ratios=(1, 3))
    panels = sheet.panels(len(results.experiments), 3, bottom)
    for number, (axes, experiment) in enumerate(zip(panels, results.experiments, strict=True), start=1):
        compare_algorithms(sheet, axes, experiment, METRIC)
        axes.set_title(f"Task {number}")
    sheet.note(SAMPLED)
    _draw_table(sheet.figure.add_subplot(top), results)
    return sheet.finish()


def _draw_table(axes: Axes, results: Results) -> None:
    rows = [[str(number), *_row(results, name)] for number, name in enumerate(results.experiments, start=1)]
    axes.set_axis_off()
    table = axes.table(
        rows,
        colLabels=list(HEADINGS),
        colWidths=list(HEADINGS.values()),
        cellLoc="center",
        bbox=Bbox.from_bounds(0, 0.05, 1, 0.95),
    )
    table.auto_set_font_size(False)
    for (row, _), cell in table.get_celld().items():
        cell.set(fontsize=8.5, linewidth=0.7)
        cell.visible_edges = {0: "horizontal", len(rows): "B"}.get(row, "open")


def _row(results: Results, experiment: str) -> list[str]:
    algorithms = results.algorithms(experiment)
    task = results.spec(experiment, algorithms[0]).scored.definition
    assert isinstance(task, StochasticPolicy)
    states, bits = task.good().shape
    hidden = {results.runs(experiment, each).settings.get("hidden") for each in algorithms} - {None}
    good = "random" if task.random_good_actions else "  ".join("".join(map(str, each)) for each in task.good())
    known = levels(results, experiment, METRIC)
    rewards = [f"{known[name]:.2f}" if name in known else "" for name in ("optimum", "independent bits")]
    return [str(bits), str(states), ", ".join(sorted(map(str, hidden))), good, *rewards]
