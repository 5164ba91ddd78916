"""Stochastic-policy task (after Heess et al., Fig. 4.1).

Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run. Dots: each run's final value, with a
bar at the mean.
"""

import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_algorithm, plot_levels
from ebrl.replication.captions import beside, note_runs, summaries
from ebrl.replication.overlay import last_values, plot_ends, plot_source
from ebrl.replication.terms import EXACT

TASKS = {"stochastic_1": "Task 1", "stochastic_2": "Task 2", "stochastic_3": "Task 3"}
WIDTHS = {
    "Task": 1,
    "Bits N": 1,
    "States K": 1.3,
    "Hidden": 1.2,
    "Good actions": 4.6,
    "Optimum": 1.4,
    "Indep. bits": 1.6,
}


def draw(data: FigureData, sheet: Sheet) -> None:
    draw_table(data, *sheet.panels(1, aspect=0, labels=7))
    rows = zip(sheet.panels(3, aspect=0.75, least=10), sheet.panels(3, aspect=0.1, labels=10, least=10), strict=True)
    for (above, below), (experiment, title) in zip(rows, TASKS.items(), strict=True):
        runs, source = data.curves(experiment), data.rows("source", experiment)
        ours = summaries(data.finals(experiment), EXACT).sort_values(ascending=False)
        theirs = summaries(last_values(source), "reward_per_step")
        sheet.lead(f"On {title.lower()} the means end at {beside(ours, theirs)}.")
        sns.lineplot(runs, x="step", y=EXACT, **by_algorithm(runs), **MEAN, ax=above)
        plot_source(source, x="step", y=EXACT, ax=above)
        plot_levels(data, experiment, EXACT, above)
        above.set_title(title)
        plot_ends(data, experiment, EXACT, source, below)
        plot_levels(data, experiment, EXACT, below, upright=True)
        below.set_xlabel("Final value")
        if experiment != "stochastic_1":
            above.set_ylabel("")
            below.tick_params(labelleft=False)
    note_runs(data, sheet)


def draw_table(data: FigureData, axes: Axes) -> None:
    rows = []
    for number, experiment in enumerate(TASKS, start=1):
        sizes = data.rows("sizes", experiment)
        counts = [", ".join(f"{n:g}" for n in sizes[name].dropna().unique()) for name in ("bits", "states", "hidden")]
        known = [data.rows(series, experiment)[EXACT] for series in ("optimum", "independent bits")]
        rewards = ["".join(f"{value:.2f}" for value in each) for each in known]
        rows.append([str(number), *counts, sizes.good_actions.iloc[0], *rewards])
    axes.set_axis_off()
    table = axes.table(
        rows, colLabels=list(WIDTHS), colWidths=list(WIDTHS.values()), cellLoc="center", bbox=Bbox.unit()
    )
    for (row, _), cell in table.get_celld().items():
        cell.set_fontsize("small")
        cell.visible_edges = {0: "horizontal", len(rows): "B"}.get(row, "open")
