"""Does stochastic-policy task 3 depend on its good actions?

Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their median. Both
run at the settings that won on our set.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_algorithm, plot_finals, plot_levels

TITLES = {"stochastic_3": "Our set of good actions", "stochastic_3_random_sets": "A random set for every run"}
METRIC = "exact_reward_per_step"


def draw(data: FigureData, sheet: Sheet) -> None:
    for experiment, title in TITLES.items():
        left, right = sheet.panels(2, aspect=0.28, labels=10)
        runs = data.curves(experiment)
        sns.lineplot(runs, x="step", y=METRIC, **by_algorithm(runs), **MEDIAN, ax=left)
        plot_levels(data, experiment, METRIC, left)
        left.set_title(title)
        plot_finals(data.finals(experiment), x=METRIC, ax=right)
        plot_levels(data, experiment, METRIC, right, upright=True)
