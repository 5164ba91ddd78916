"""What more policy samples, or fewer, do for ENATDAC, and what a step costs in samples."""

from ebrl.report.plotting.curves import Curves, drawable
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.variants import curves_and_finals, variants
from ebrl.report.plotting.wording import metric_label
from ebrl.report.results import Results

SAMPLES = {
    "blocker": "ENATDAC, K = L = 1",
    "blocker_samples_5": "ENATDAC, K = L = 5",
    "blocker_samples_reused": "ENATDAC, one sample reused",
}
COST = "policy_samples_per_step"


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Policy samples on the blocker task", 3.6)
    left, middle, right = sheet.figure.subplots(1, 3, width_ratios=(2.3, 1.3, 1))
    shown = variants(sheet, "enatdac", "reward_per_step", SAMPLES)
    if "eqnac" in results.algorithms("blocker"):
        shown.append((Curves(sheet, "blocker", "eqnac", "reward_per_step"), sheet.looks["eqnac"]))
    curves_and_finals(sheet, left, middle, shown)

    for place, (curves, look) in enumerate(shown):
        costs = Curves(sheet, curves.experiment, curves.algorithm, COST)
        cost = costs.final().median()
        right.bar_label(right.bar(place, drawable(cost), color=look.colour, alpha=0.8), fmt="%.3g")
        costs.record({"series": "final median", "y": [cost]})
    right.set(xticks=[], xlabel="Cost (median run)", ylabel=metric_label(COST))
    sheet.note("K and L count the samples in ENATDAC's two score estimates. Each variant has its own sweep.")
    return sheet.finish()
