"""Stochastic-policy task 3 on our set of good actions, and on a random set for every run."""

from ebrl.report.plotting.curves import Curves
from ebrl.report.plotting.panels import compare_algorithms
from ebrl.report.plotting.references import draw_levels
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.variants import draw_finals
from ebrl.report.results import Results

TITLES = {"stochastic_3": "Our set of good actions", "stochastic_3_random_sets": "A random set for every run"}
METRIC = "exact_reward_per_step"


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Does stochastic-policy task 3 depend on its good actions?", 5.4)
    rows = sheet.figure.subplots(len(TITLES), 2, width_ratios=(2, 1), sharey=True)
    for (left, right), (experiment, title) in zip(rows, TITLES.items(), strict=True):
        compare_algorithms(sheet, left, experiment, METRIC)
        left.set_title(title)
        shown = [Curves(sheet, experiment, algorithm, METRIC) for algorithm in results.algorithms(experiment)]
        draw_finals(sheet, right, [(curves, curves.look) for curves in shown])
        draw_levels(sheet, right, experiment, METRIC)
        right.set_ylabel("")
    sheet.note("Each row has its own sweep.")
    return sheet.finish()
