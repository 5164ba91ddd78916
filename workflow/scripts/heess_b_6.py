"""Octopus arm, reward per step (after Heess et al., Fig. B.6).

The runs of Fig. B.5 under the median. A run turns one way (dashed) if its final policy turns the base in the same
direction in at least 95% of its evaluation episodes.
"""

from ebrl.plotting.toolkit import FigureData, Sheet
from ebrl.replication.captions import ranking
from ebrl.replication.heess.single_runs import single_runs


def draw(data: FigureData, sheet: Sheet) -> None:
    sheet.lead(f"In reward per step, {ranking(data.finals(), data.rows('source'), 'reward_per_step', 'median')}.")
    single_runs(data, sheet, "reward_per_step", "median")
