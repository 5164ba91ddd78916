"""Blocker task, single runs (after Heess et al., Fig. B.3).

The runs of Fig. 4.2 in grey, under their median.
"""

import seaborn as sns

from ebrl.plotting.toolkit import FigureData, Sheet, panel_per_algorithm, plot_levels, thick_line, thin_lines


def draw(data: FigureData, sheet: Sheet) -> None:
    for axes, runs in panel_per_algorithm(data, sheet):
        sns.lineplot(runs, x="step", y="reward_per_step", **thin_lines(runs), ax=axes)
        sns.lineplot(runs, x="step", y="reward_per_step", **thick_line(runs), estimator="median", ax=axes)
        plot_levels(data, "blocker", "reward_per_step", axes)
