"""State features for ENATDAC's critic on the blocker task.

Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their median. Each kind of
feature has its own race. How many random features are 1 is our choice.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_variant, finals_beside

FEATURES = {
    "blocker": "energy-based",
    "blocker_features_raw": "raw state",
    "blocker_features_random_400": "400 random",
    "blocker_features_random_1000": "1000 random",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    left, right = sheet.panels(2, aspect=0.45, least=25)
    runs = data.curves(*FEATURES)
    sns.lineplot(runs, x="step", y="reward_per_step", **by_variant(runs, FEATURES), **MEDIAN, ax=left)
    finals_beside(data, FEATURES, "enatdac", "reward_per_step", left, right)
