"""Fig. B.3 of the paper: the runs of Fig. 4.2, one by one."""

from ebrl.report.plotting.panels import SHOWN_SEEDS, single_runs
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.summaries import MEDIAN
from ebrl.report.results import Results


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Blocker task, single runs (after Heess et al., Fig. B.3)", 5.4, SHOWN_SEEDS)
    single_runs(sheet, "blocker", "reward_per_step", MEDIAN)
    return sheet.finish()
