"""Readings of the blocker task.

Lines: means, as in the paper. All run at the main reading's winning settings. Each reading has its own optimum and
best policy with fixed roles.
"""

import seaborn as sns

from ebrl.plotting.toolkit import FigureData, Sheet, by_algorithm, plot_levels
from ebrl.replication.heess.arrowheads import plot_published

READINGS = {
    "blocker": "Main reading",
    "blocker_per_episode": "Averaged by episode",
    "blocker_sorted_starts": "Agents start in order",
    "blocker_rule_adjacent": "One blocker moves",
    "blocker_rule_farthest": "Blockers shadow agents",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    panels = sheet.panels(len(READINGS), 3, aspect=0.65, share_y=True)
    for axes, (experiment, title) in zip(panels, READINGS.items(), strict=True):
        runs, metric = data.curves(experiment), data.setup(experiment).metric
        sns.lineplot(runs, x="step", y=metric, **by_algorithm(runs), estimator="mean", errorbar=None, ax=axes)
        plot_levels(data, experiment, metric, axes)
        plot_published(data, axes)
        axes.set_title(title)
