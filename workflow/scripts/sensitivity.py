"""Sensitivity to the settings.

Each line sorts an algorithm's settings by their mean in the first round of its race: the flatter, the less they
matter. ESARSA's grid has a temperature in place of a rate. On the octopus it is also narrower than the others.
An algorithm that was given a single setting has no line.
"""

import seaborn as sns
from matplotlib.ticker import PercentFormatter

from ebrl.plotting.toolkit import FigureData, Sheet, by_algorithm, plot_levels
from ebrl.replication.glossary import PAPER_TASKS


def draw(data: FigureData, sheet: Sheet) -> None:
    for axes, (experiment, title) in zip(sheet.panels(len(PAPER_TASKS), 3), PAPER_TASKS.items(), strict=True):
        runs, metric = data.rows("tuning", experiment), data.setup(experiment).metric
        if len(runs):
            sns.lineplot(runs, x="rank", y=metric, **by_algorithm(runs), errorbar=None, ax=axes)
        plot_levels(data, experiment, metric, axes)
        axes.set(title=title, xlabel="Settings, best to worst", ylabel=metric)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
