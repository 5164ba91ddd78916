"""Grid world (after Heess et al., Fig. B.2).

Single runs in grey, under the mean. On the map, black cells are walls and the green one is the goal.
"""

from ebrl.plotting.toolkit import FigureData, Sheet, plot_levels
from ebrl.replication.captions import ranking
from ebrl.replication.heess.single_runs import single_runs
from ebrl.replication.terms import EXACT
from ebrl.tasks.pictures import draw_map


def draw(data: FigureData, sheet: Sheet) -> None:
    sheet.lead(f"In reward per step, {ranking(data.finals(), data.rows('source'), EXACT)}.")
    (axes,) = sheet.panels(1, aspect=0, labels=8)
    draw_map(axes, list(data.rows("map").cells))
    for axes in single_runs(data, sheet, EXACT, "mean"):
        plot_levels(data, "gridworld", EXACT, axes)
