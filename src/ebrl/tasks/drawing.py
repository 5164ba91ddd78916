"""Pictures of the tasks' states, for `render`. No result depends on this file."""

from functools import singledispatch

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import Circle

from ebrl.spaces.interface import Array
from ebrl.tasks.heess.blocker import Blocker
from ebrl.tasks.heess.gridworld import GridWorld
from ebrl.tasks.heess.octopus import OctopusArm
from ebrl.tasks.heess.stochastic import StochasticPolicy
from ebrl.tasks.lehnert.acrobot import Acrobot
from ebrl.tasks.lehnert.baird import CENTRE, STATES, BairdStar
from ebrl.tasks.lehnert.mountain_car import MountainCar
from ebrl.tasks.pictures import BLUE, GREEN, PALE, draw_arm, draw_board, draw_map, view
from ebrl.tasks.task import Task


def frame(task: Task, state: Array) -> Array:
    """Returns a picture of the state, as an RGB image of 320 by 320 pixels."""
    figure = Figure(figsize=(4, 4), dpi=80)
    canvas = FigureCanvasAgg(figure)
    draw(task, state, figure.add_axes((0.02, 0.02, 0.96, 0.96)))
    return np.frombuffer(canvas.print_to_buffer()[0], np.uint8).reshape(320, 320, 4)[..., :3].copy()  # type: ignore[no-untyped-call]


@singledispatch
def draw(task: Task, state: Array, axes: Axes) -> None:
    """Draws the state on the axes, with the function that is registered for the task's class."""
    raise ValueError(f"{type(task).__name__} has no picture")


def _ring(axes: Axes, places: Array, current: int) -> None:
    for number, place in enumerate(places):
        axes.add_patch(Circle((place.real, place.imag), 0.2, color=BLUE if number == current else PALE))
    view(axes, -1.3, 1.3, -1.3, 1.3)


@draw.register
def _draw_cycle(task: StochasticPolicy, state: Array, axes: Axes) -> None:
    states = len(task.good())
    _ring(axes, np.exp(2j * np.pi * np.arange(states) / states), int(state[0]))


@draw.register
def _draw_star(task: BairdStar, state: Array, axes: Axes) -> None:
    places = np.exp(2j * np.pi * np.arange(STATES) / CENTRE) * (np.arange(STATES) != CENTRE)
    for place in places:
        axes.plot([0, place.real], [0, place.imag], color="0.7", zorder=0)
    _ring(axes, places, int(state[0]))


@draw.register
def _draw_grid_world(task: GridWorld, state: Array, axes: Axes) -> None:
    draw_map(axes, task.layout)
    columns = len(task.layout[0])
    for cell in state:
        axes.add_patch(Circle((cell % columns + 0.5, cell // columns + 0.5), 0.3, color=BLUE))


@draw.register
def _draw_blocker(task: Blocker, state: Array, axes: Axes) -> None:
    draw_board(axes, state[:3], state[3])


@draw.register
def _draw_octopus(task: OctopusArm, state: Array, axes: Axes) -> None:
    draw_arm(axes, *task.outline(state), task.target)
    reach = max(1.1 * task.compartments + 0.3, np.abs(task.target).max() + 0.5)
    view(axes, -reach, reach, -reach, reach)


@draw.register
def _draw_mountain_car(task: MountainCar, state: Array, axes: Axes) -> None:
    x = np.linspace(-1.2, 0.6, 100)
    axes.plot(x, 0.45 * np.sin(3 * x), color="0.3")
    axes.plot(0.5, 0.45 * np.sin(1.5), "*", color=GREEN, markersize=16)
    axes.add_patch(Circle((state[0], 0.45 * np.sin(3 * state[0])), 0.05, color=BLUE, zorder=3))
    view(axes, -1.3, 0.7, -0.7, 0.7)


@draw.register
def _draw_acrobot(task: Acrobot, state: Array, axes: Axes) -> None:
    joints = np.cumsum([0, *(-1j * np.exp(1j * np.cumsum(state[:2])))])
    axes.axhline(1, color=GREEN)
    axes.plot(joints.real, joints.imag, "o-", color=BLUE, linewidth=5, markersize=10)
    view(axes, -2.2, 2.2, -2.2, 2.2)
