"""Does faster cooling bring ESARSA to the paper's level on the octopus?

Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run. The cold runs have the settings of
the tuned ones, but their temperature falls to 0.001. We picked that value because it meets the paper's level.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_variant, plot_levels
from ebrl.replication.captions import note_runs, number
from ebrl.replication.overlay import last_values, plot_source

METRIC = "episode_length"
COOLINGS = {"octopus": "tuned", "octopus_cold_esarsa": "cold"}


def draw(data: FigureData, sheet: Sheet) -> None:
    runs, source = data.curves(*COOLINGS), data.rows("source")
    limit = source[METRIC].max()  # the step limit, which several of the paper's runs reach
    ends = {f"The {name} runs": data.finals(each)[METRIC] for each, name in COOLINGS.items()}
    for whose, steps in (ends | {"The paper's runs": last_values(source)[METRIC]}).items():
        never = f"{(steps >= limit).sum()} of {len(steps)} never hit"
        sheet.lead(f"{whose} end at a mean of {number(steps.mean())} steps, and {never}.")
    (axes,) = sheet.panels(1, aspect=0.35)
    sns.lineplot(runs, x="step", y=METRIC, **by_variant(runs, COOLINGS), **MEAN, ax=axes)
    plot_source(source, x="step", y=METRIC, ax=axes, colour="black")
    plot_levels(data, "octopus", METRIC, axes)
    axes.set_ylim(bottom=0)
    note_runs(data, sheet)
