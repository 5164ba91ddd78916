"""Our own attempts to get ENATDAC off the blocker's fixed-role plateau."""

from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.variants import curves_and_finals, variants
from ebrl.report.results import Results

CHANGES = {
    "blocker": "the paper's ENATDAC",
    "blocker_more_hidden": "ours: more hidden units",
    "blocker_forgetting": "ours: forgetting",
    "blocker_entropy": "ours: entropy bonus",
    "blocker_traces": "ours: eligibility trace",
}


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Our changes to ENATDAC on the blocker task (not in the paper)", 3.8)
    left, right = sheet.figure.subplots(1, 2, width_ratios=(1.6, 1))
    curves_and_finals(sheet, left, right, variants(sheet, "enatdac", "reward_per_step", CHANGES))
    sheet.note("Each change has its own sweep.")
    return sheet.finish()
