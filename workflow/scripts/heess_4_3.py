"""Octopus arm (after Heess et al., Fig. 4.3).

The values are the steps that a learned policy needs to hit the target. Lines: means. Bands: ±1 standard deviation, cut
at the lowest and the highest run. Dots: each run's final value on a logarithmic scale, with a bar at the mean.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_algorithm, plot_levels, use_log_scale
from ebrl.plotting.wording import name_of
from ebrl.replication.captions import note_runs, ranking
from ebrl.replication.overlay import last_values, plot_ends, plot_source

METRIC = "episode_length"


def draw(data: FigureData, sheet: Sheet) -> None:
    runs, source = data.curves("octopus"), data.rows("source")
    sheet.lead(f"In steps to the target, {ranking(data.finals(), source, METRIC, lower_is_better=True)}.")
    (axes,) = sheet.panels(1, aspect=0.32)
    sns.lineplot(runs, x="step", y=METRIC, **by_algorithm(runs), **MEAN, ax=axes)
    plot_source(source, x="step", y=METRIC, ax=axes)
    plot_levels(data, "octopus", METRIC, axes)
    axes.set_ylim(bottom=0)

    (axes,) = sheet.panels(1, aspect=0.06, labels=9)
    plot_ends(data, "octopus", METRIC, source, axes)
    use_log_scale(axes, "x")
    tied = last_values(source).value_counts(["algorithm", METRIC])
    for (algorithm, steps), count in tied[tied > 2].items():
        sheet.note(f"The mark at {steps:g} stands for {count} of the paper's runs of {name_of(algorithm)}.")
    note_runs(data, sheet)
