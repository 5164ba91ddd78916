"""Pictures of the grid world, the blocker's board and the octopus arm, from plain numbers."""

from collections.abc import Iterable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyBboxPatch, Polygon, Rectangle

from ebrl.spaces.interface import Array

BLUE, GREEN, PALE = "#2b6cb0", "#38a169", "#bee3f8"
BOARD_ROWS, BOARD_COLUMNS = 4, 7


def view(axes: Axes, left: float, right: float, bottom: float, top: float) -> None:
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    axes.set_axis_off()


def _square(axes: Axes, x: float, y: float, colour: str) -> None:
    axes.add_artist(Rectangle((x, y), 1, 1, facecolor=colour, edgecolor="0.6", linewidth=0.6))


def draw_map(axes: Axes, layout: Sequence[str]) -> None:
    rows, columns = len(layout), len(layout[0])
    for row, column in np.ndindex(rows, columns):
        _square(axes, column, row, {".": "white", "#": "black", "G": GREEN}[layout[row][column]])
    view(axes, -0.05, columns + 0.05, rows + 0.05, -0.05)


def draw_board(axes: Axes, agents: Iterable[float], gap: float) -> None:
    """Draws the blocker's board, given the agents' cells and the column that the blockers leave open."""
    for row, column in np.ndindex(BOARD_ROWS, BOARD_COLUMNS):
        _square(axes, column, row, "#c6f6d5" if row == BOARD_ROWS - 1 else "white")
    for left, shade in ((int(gap == 0), "0.15"), (3 + int(gap != 6), "0.5")):
        axes.add_artist(FancyBboxPatch((left + 0.45, 3.45), 2.1, 0.1, "round, pad=0.33", color=shade))
    for agent, cell in enumerate(agents, start=1):
        x, y = cell % BOARD_COLUMNS + 0.5, cell // BOARD_COLUMNS + 0.5
        axes.add_artist(Circle((x, y), 0.44, color=BLUE))
        axes.text(x, y - 0.04, str(agent), color="white", ha="center", va="center", size="x-small")
    view(axes, -0.05, BOARD_COLUMNS + 0.05, -0.05, BOARD_ROWS + 0.05)


def draw_arm(axes: Axes, upper: Array, lower: Array, target: Sequence[float]) -> None:
    """Draws the octopus arm, given the nodes of its two sides from the base outwards."""
    for i in range(len(upper) - 1):
        corners = [upper[i], upper[i + 1], lower[i + 1], lower[i]]
        axes.add_patch(Polygon(corners, facecolor=PALE, edgecolor=BLUE, linewidth=0.9))
    axes.plot(*np.transpose([upper[0], lower[0]]), color="black", linewidth=2)
    axes.plot(*target, "x", color="red", markersize=7, markeredgewidth=2)
