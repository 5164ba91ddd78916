"""State features for ENATDAC's critic on the blocker task.

Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their median. Each kind of
feature has its own race. How many random features are 1 is our choice.
"""

from ebrl.plotting.toolkit import FigureData, Sheet, panel_per_variant

FEATURES = {
    "blocker": "energy-based",
    "blocker_features_raw": "raw state",
    "blocker_features_random_400": "400 random",
    "blocker_features_random_1000": "1000 random",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    panel_per_variant(data, sheet, FEATURES, "reward_per_step")
