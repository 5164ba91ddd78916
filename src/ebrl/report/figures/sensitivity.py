"""How much each algorithm's result depends on its settings, from the sweeps' own scores."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ebrl.report.plotting.curves import drawable
from ebrl.report.plotting.references import draw_levels
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.wording import PAPER_TASKS, metric_label
from ebrl.report.results import Results
from ebrl.training.evaluation import LOWER_IS_BETTER


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Sensitivity to the settings", 5.2)
    sheet.note(
        "Each line sorts one sweep's settings by their mean over its tuning runs: the flatter, the less the "
        "settings matter. The algorithms' grids differ, and are our choice."
    )
    for axes, (experiment, title) in zip(sheet.panels(len(PAPER_TASKS), 3), PAPER_TASKS.items(), strict=True):
        metric = results.spec(experiment, results.algorithms(experiment)[0]).score
        for algorithm in results.algorithms(experiment):
            if results.spec(experiment, algorithm).grid_size > 1:
                _draw_sweep(sheet, axes, experiment, algorithm, metric)
            else:
                sheet.note("An algorithm that was given a single setting has no line.")
        draw_levels(sheet, axes, experiment, metric)
        axes.set(title=title, xlabel="Settings, from best to worst", ylabel=metric_label(metric))
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return sheet.finish()


def _draw_sweep(sheet: Sheet, axes: Axes, experiment: str, algorithm: str, metric: str) -> None:
    runs, look = sheet.results.sweep(experiment, algorithm), sheet.looks[algorithm]
    # A mean that skipped a run without a score would flatter its setting.
    settings = runs.groupby("setting").agg(
        y=("score", lambda scores: scores.mean(skipna=False)),
        runs=("score", "size"),
        diverged=("diverged", "sum"),
    )
    settings = settings.sort_values("y", ascending=metric in LOWER_IS_BETTER, kind="stable").reset_index()
    settings.insert(1, "x", np.linspace(0, 1, len(settings)))
    (line,) = axes.plot(
        settings.x,
        drawable(settings.y),
        color=look.colour,
        marker=look.marker,
        markevery=0.15,
        markerfacecolor="none",
        zorder=3,
    )
    sheet.legend.setdefault(look.label, line)
    sheet.count_diverged(experiment, algorithm, int(runs.diverged.sum()), len(runs))
    sheet.record(settings, experiment=experiment, algorithm=algorithm, metric=metric)
