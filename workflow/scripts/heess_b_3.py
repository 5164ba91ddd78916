"""Blocker task, single runs (after Heess et al., Fig. B.3).

Runs of Fig. 4.2, under the blockers' rule 'nearest', in grey. The thick line is the median.
"""

from ebrl.plotting.toolkit import FigureData, Sheet, plot_levels
from ebrl.replication.captions import ranking
from ebrl.replication.heess.single_runs import single_runs


def draw(data: FigureData, sheet: Sheet) -> None:
    sheet.lead(f"In reward per step, {ranking(data.finals(), data.rows('source'), 'reward_per_step', 'median')}.")
    for axes in single_runs(data, sheet, "reward_per_step", "median"):
        plot_levels(data, "blocker", "reward_per_step", axes)
