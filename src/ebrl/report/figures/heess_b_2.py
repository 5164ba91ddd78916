"""Fig. B.2 of the paper: the grid world's map, and each algorithm's runs."""

import numpy as np

from ebrl.report.plotting.panels import SHOWN_SEEDS, single_runs
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.summaries import MEAN
from ebrl.report.plotting.wording import SAMPLED
from ebrl.report.results import Results
from ebrl.tasks import drawing


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Grid world (after Heess et al., Fig. B.2)", 4.8, SHOWN_SEEDS)
    left, right = sheet.cells(1, 2, width_ratios=(1, 3.6))
    axes = sheet.figure.add_subplot(left, title="Map")
    drawing.draw(results.spec(*results.pairs[0]).scored.definition, np.empty(0), axes)
    sheet.note("On the map, black cells are walls and the green one is the goal.")
    single_runs(sheet, "gridworld", "reward_per_step", MEAN, right)
    sheet.note(SAMPLED)
    return sheet.finish()
