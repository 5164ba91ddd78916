"""Grid world (after Heess et al., Fig. B.2).

Single runs in grey, under their mean. On the map, black cells are walls and the green one is the goal. Each evaluation
is a sample, so it can exceed the optimum by chance.
"""

import seaborn as sns

from ebrl.plotting.toolkit import FigureData, Sheet, panel_per_algorithm, plot_levels, thick_line, thin_lines
from ebrl.tasks.pictures import draw_map


def draw(data: FigureData, sheet: Sheet) -> None:
    (axes,) = sheet.panels(1, aspect=0, labels=8)
    draw_map(axes, list(data.rows("map").cells))
    for axes, runs in panel_per_algorithm(data, sheet):
        sns.lineplot(runs, x="step", y="reward_per_step", **thin_lines(runs), ax=axes)
        sns.lineplot(runs, x="step", y="reward_per_step", **thick_line(runs), estimator="mean", ax=axes)
        plot_levels(data, "gridworld", "reward_per_step", axes)
