"""ENATDAC's critic on other state features, which the paper mentions without a figure."""

from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.variants import curves_and_finals, variants
from ebrl.report.results import Results

FEATURES = {
    "blocker": "energy-based",
    "blocker_features_raw": "raw state",
    "blocker_features_random_400": "400 random",
    "blocker_features_random_1000": "1000 random",
}


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "State features for ENATDAC's critic on the blocker task", 3.8)
    left, right = sheet.figure.subplots(1, 2, width_ratios=(2, 1))
    curves_and_finals(sheet, left, right, variants(sheet, "enatdac", "reward_per_step", FEATURES))
    sheet.note("Each kind of feature has its own sweep. How many random features are 1 is our choice.")
    return sheet.finish()
