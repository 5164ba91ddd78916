"""Octopus arm with 6 compartments.

The settings are those that won with 4 compartments. Lines: medians. Dots: each run's final value, with a bar at their
median. Where the dots fall into two groups, the median follows the larger one, or lies between equal ones.
"""

import seaborn as sns

from ebrl.plotting.toolkit import FigureData, Sheet, by_algorithm, plot_finals, plot_levels

METRICS = ["episode_length", "reward_per_step"]


def draw(data: FigureData, sheet: Sheet) -> None:
    runs = data.curves("octopus_6")
    for axes, metric in zip(sheet.panels(len(METRICS)), METRICS, strict=True):
        sns.lineplot(runs, x="step", y=metric, **by_algorithm(runs), estimator="median", errorbar=None, ax=axes)
        plot_levels(data, "octopus_6", metric, axes)
        axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    for axes, metric in zip(sheet.panels(len(METRICS), aspect=0.05, labels=10), METRICS, strict=True):
        plot_finals(data.finals("octopus_6"), x=metric, ax=axes)
