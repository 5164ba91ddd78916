"""Octopus arm (after Heess et al., Fig. 4.3).

Steps that a learned policy needs to hit the target. Lines: means. Bands: ±1 standard deviation, cut at the lowest and
the highest run. Dots: each run's final value, with a bar at their median. The dots' scale is logarithmic.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_algorithm, plot_finals, plot_levels, use_log_scale


def draw(data: FigureData, sheet: Sheet) -> None:
    (axes,) = sheet.panels(1, aspect=0.32)
    runs = data.curves("octopus")
    sns.lineplot(runs, x="step", y="episode_length", **by_algorithm(runs), **MEAN, ax=axes)
    plot_levels(data, "octopus", "episode_length", axes)
    axes.set_ylim(bottom=0)

    (axes,) = sheet.panels(1, aspect=0.03, labels=9)
    plot_finals(data.finals("octopus"), x="episode_length", ax=axes)
    use_log_scale(axes, "x")
