"""Our changes to ENATDAC on the blocker task (not in the paper).

Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their median. Each change
is tuned around the main winner.
"""

from ebrl.plotting.toolkit import FigureData, Sheet, panel_per_variant

CHANGES = {
    "blocker": "the paper's",
    "blocker_more_hidden": "more hidden units",
    "blocker_forgetting": "forgetting",
    "blocker_entropy": "entropy bonus",
    "blocker_traces": "eligibility trace",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    panel_per_variant(data, sheet, CHANGES, "reward_per_step")
