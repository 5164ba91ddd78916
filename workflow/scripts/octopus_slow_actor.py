"""Does a slower actor keep ENATDAC from turning the arm only one way?

Lines: medians. Bands: lower to upper quartile. Dots: each run's final share of episodes in which the base turns
counterclockwise. Near 0 or 1 a run is trapped. The slow actor has a quarter of the tuned rate. The runs are those
of all finalists, as in the verdict.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_variant, share_marked

ACTORS = {"octopus": "tuned", "octopus_slow_actor": "slow"}


def draw(data: FigureData, sheet: Sheet) -> None:
    left, right = sheet.panels(2, aspect=0.35, least=25)
    runs, finals = data.curves(*ACTORS), data.finals(*ACTORS)
    sns.lineplot(runs, x="step", y="episode_length", **by_variant(runs, ACTORS), **MEDIAN, ax=left)
    left.set_ylim(bottom=0)

    rows = {each: f"{label}:\n{share_marked(data.finals(each), 'one_way')} trapped" for each, label in ACTORS.items()}
    look = by_variant(finals, rows)
    dots = {"y": look["hue"], "hue": look["hue"], "palette": look["palette"], "jitter": 0.3, "alpha": 0.7}
    sns.stripplot(finals, x="counterclockwise_share", **dots, legend=False, ax=right)
    right.set(xlabel="Share of counterclockwise episodes", ylabel="")
