"""Level lines for what is known exactly: the optimum, and the best policy of a restricted kind."""

from functools import cache

from matplotlib.axes import Axes

from ebrl.report.known_values import known_optimum, reference_values
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.plotting.style import Look
from ebrl.report.results import Results

LEVELS = {
    "optimum": Look("optimum", "black"),
    "independent bits": Look("best independent bits", "0.75"),
    "fixed roles": Look("best with fixed roles", "0.4", line="--"),
}
_restricted = cache(reference_values)


def levels(results: Results, experiment: str, metric: str) -> dict[str, float]:
    runs = results.runs(experiment, results.algorithms(experiment)[0])
    best = known_optimum(runs)
    table = _restricted(results)
    rows = table[(table.experiment == experiment) & (table.metric == metric.removeprefix("exact_"))]
    restricted = dict(zip(rows.policy, rows.value, strict=True))
    return ({"optimum": best[metric]} if metric in best else {}) | restricted


def draw_level(sheet: Sheet, axes: Axes, value: float, look: Look, **labels: str) -> None:
    line = axes.axhline(value, color=look.colour, linestyle=look.line, linewidth=1.2, zorder=2)
    axes.update_datalim([(0, value)], updatex=False)
    axes.autoscale(axis="y")
    sheet.legend.setdefault(look.label, line)
    sheet.record({"y": [value]}, **labels)


def draw_levels(sheet: Sheet, axes: Axes, experiment: str, metric: str) -> None:
    for name, value in levels(sheet.results, experiment, metric).items():
        draw_level(sheet, axes, value, LEVELS[name], experiment=experiment, metric=metric, series=name)
        if name == "fixed roles":
            sheet.note("Fixed roles: the agents end every game in the same order from left to right.")
