"""Pictures of the tasks' states, for `render` and for the figures. No result depends on this file."""

from functools import singledispatch

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Polygon, Rectangle

from ebrl.checks.interface import Array
from ebrl.tasks.acrobot import Acrobot
from ebrl.tasks.baird import CENTRE, STATES, BairdStar
from ebrl.tasks.blocker import COLUMNS, Blocker
from ebrl.tasks.gridworld import GridWorld
from ebrl.tasks.mountain_car import MountainCar
from ebrl.tasks.octopus import OctopusArm
from ebrl.tasks.stochastic import StochasticPolicy
from ebrl.tasks.task import Task

BLUE, GREEN, PALE = "#2b6cb0", "#38a169", "#bee3f8"


def frame(task: Task, state: Array) -> Array:
    """An RGB image of 320 by 320 pixels."""
    figure = Figure(figsize=(4, 4), dpi=80)
    canvas = FigureCanvasAgg(figure)
    draw(task, state, figure.add_axes((0.02, 0.02, 0.96, 0.96)))
    return np.frombuffer(canvas.print_to_buffer()[0], np.uint8).reshape(320, 320, 4)[..., :3].copy()  # type: ignore[no-untyped-call]


@singledispatch
def draw(task: Task, state: Array, axes: Axes) -> None:
    raise ValueError(f"{type(task).__name__} has no picture")


def _view(axes: Axes, left: float, right: float, bottom: float, top: float) -> None:
    axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    axes.set_axis_off()


def _square(axes: Axes, x: float, y: float, colour: str, width: int = 1) -> None:
    axes.add_patch(Rectangle((x, y), width, 1, facecolor=colour, edgecolor="0.6", linewidth=0.6))


def _ring(axes: Axes, places: Array, current: int) -> None:
    for number, place in enumerate(places):
        axes.add_patch(Circle((place.real, place.imag), 0.2, color=BLUE if number == current else PALE))
    _view(axes, -1.3, 1.3, -1.3, 1.3)


@draw.register
def _(task: StochasticPolicy, state: Array, axes: Axes) -> None:
    states = len(task.good())
    _ring(axes, np.exp(2j * np.pi * np.arange(states) / states), int(state[0]))


@draw.register
def _(task: BairdStar, state: Array, axes: Axes) -> None:
    places = np.exp(2j * np.pi * np.arange(STATES) / CENTRE) * (np.arange(STATES) != CENTRE)
    for place in places:
        axes.plot([0, place.real], [0, place.imag], color="0.7", zorder=0)
    _ring(axes, places, int(state[0]))


@draw.register
def _(task: GridWorld, state: Array, axes: Axes) -> None:
    """An empty state draws the map alone."""
    rows, columns = len(task.layout), len(task.layout[0])
    for row, column in np.ndindex(rows, columns):
        _square(axes, column, row, {".": "white", "#": "black", "G": GREEN}[task.layout[row][column]])
    for cell in state:
        axes.add_patch(Circle((cell % columns + 0.5, cell // columns + 0.5), 0.3, color=BLUE))
    _view(axes, -0.05, columns + 0.05, rows + 0.05, -0.05)


@draw.register
def _(task: Blocker, state: Array, axes: Axes) -> None:
    for row, column in np.ndindex(4, COLUMNS):
        _square(axes, column, row, "#c6f6d5" if row == 3 else "white")
    for left in (int(state[3] == 0), 3 + int(state[3] != 6)):
        axes.add_patch(Rectangle((left + 0.06, 3.1), 2.88, 0.8, color="0.2"))
    for agent, cell in enumerate(state[:3], start=1):
        x, y = cell % COLUMNS + 0.5, cell // COLUMNS + 0.5
        axes.add_patch(Circle((x, y), 0.42, color=BLUE))
        axes.text(x, y - 0.04, str(agent), color="white", ha="center", va="center", size="small")
    _view(axes, -0.05, COLUMNS + 0.05, -0.05, 4.05)


@draw.register
def _(task: OctopusArm, state: Array, axes: Axes) -> None:
    upper, lower = task.outline(state)
    for i in range(task.compartments):
        corners = [upper[i], upper[i + 1], lower[i + 1], lower[i]]
        axes.add_patch(Polygon(corners, facecolor=PALE, edgecolor=BLUE, linewidth=0.9))
    axes.plot(*np.transpose([upper[0], lower[0]]), color="black", linewidth=2)
    axes.plot(*task.target, "x", color="red", markersize=7, markeredgewidth=2)
    reach = max(1.1 * task.compartments + 0.3, np.abs(task.target).max() + 0.5)
    _view(axes, -reach, reach, -reach, reach)


@draw.register
def _(task: MountainCar, state: Array, axes: Axes) -> None:
    x = np.linspace(-1.2, 0.6, 100)
    axes.plot(x, 0.45 * np.sin(3 * x), color="0.3")
    axes.plot(0.5, 0.45 * np.sin(1.5), "*", color=GREEN, markersize=16)
    axes.add_patch(Circle((state[0], 0.45 * np.sin(3 * state[0])), 0.05, color=BLUE, zorder=3))
    _view(axes, -1.3, 0.7, -0.7, 0.7)


@draw.register
def _(task: Acrobot, state: Array, axes: Axes) -> None:
    joints = np.cumsum([0, *(-1j * np.exp(1j * np.cumsum(state[:2])))])
    axes.axhline(1, color=GREEN)
    axes.plot(joints.real, joints.imag, "o-", color=BLUE, linewidth=5, markersize=10)
    _view(axes, -2.2, 2.2, -2.2, 2.2)
