"""Octopus arm, steps to the target (after Heess et al., Fig. B.5).

Runs of Fig. 4.3 under the median, on a logarithmic scale. A run turns one way (dashed) if its final policy turns the
base in the same direction in at least 95% of its evaluation episodes.
"""

from ebrl.plotting.toolkit import FigureData, Sheet, use_log_scale
from ebrl.replication.captions import ranking
from ebrl.replication.heess.single_runs import single_runs


def draw(data: FigureData, sheet: Sheet) -> None:
    ends = ranking(data.finals(), data.rows("source"), "episode_length", "median", lower_is_better=True)
    sheet.lead(f"In steps to the target, {ends}.")
    panels = single_runs(data, sheet, "episode_length", "median")
    use_log_scale(panels[-1])  # the good runs differ by a few steps, and the bad ones by hundreds
