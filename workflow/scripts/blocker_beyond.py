"""Our changes to ENATDAC on the blocker task (not in the paper).

Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their median. Each change
is tuned around the main winner.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_variant, finals_beside

CHANGES = {
    "blocker": "the paper's",
    "blocker_more_hidden": "more hidden units",
    "blocker_forgetting": "forgetting",
    "blocker_entropy": "entropy bonus",
    "blocker_traces": "eligibility trace",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    left, right = sheet.panels(2, aspect=0.45, least=25)
    runs = data.curves(*CHANGES)
    sns.lineplot(runs, x="step", y="reward_per_step", **by_variant(runs, CHANGES), **MEDIAN, ax=left)
    finals_beside(data, CHANGES, "enatdac", "reward_per_step", left, right)
