"""The notebooks' diagrams."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle

from ebrl.tasks.pictures import BLUE, GREEN, PALE, view

Place = tuple[float, float]


def _node(axes: Axes, place: Place, radius: float, label: str, colour: str) -> None:
    axes.add_artist(Circle(place, radius, facecolor=colour, edgecolor="0.2", zorder=2))
    axes.text(*place, label, ha="center", va="center", zorder=3)


def _link(axes: Axes, start: Place, end: Place, gap: float, **look: Any) -> None:
    axes.annotate("", end, start, arrowprops={"shrinkA": gap, "shrinkB": gap, **look}, zorder=1)


def draw_rbm() -> None:
    _, axes = plt.subplots(figsize=(6.5, 2.6), layout="constrained")
    hidden, states, actions = (
        [(x + 2.6, 2) for x in range(3)],
        [(x, 0) for x in range(3)],
        [(x + 4, 0) for x in range(4)],
    )
    for letter, places, colour in (("h", hidden, "white"), ("s", states, "0.85"), ("a", actions, PALE)):
        for number, place in enumerate(places, start=1):
            _node(axes, place, 0.3, f"${letter}_{number}$", colour)
    for unit in hidden:
        for place in states:
            _link(axes, place, unit, 15, arrowstyle="->", color="0.6")
        for place in actions:
            _link(axes, place, unit, 15, arrowstyle="-", color=BLUE)
    for x, y, text in (
        (3.6, 2.55, "hidden units: summed out"),
        (1, -0.7, "state: given"),
        (5.5, -0.7, "action: drawn"),
    ):
        axes.text(x, y, text, ha="center")
    axes.text(0.6, 1.1, "$W_s$", color="0.4", size="large")
    axes.text(6.1, 1.1, "$W_a$", color=BLUE, size="large")
    view(axes, -0.5, 7.5, -0.9, 2.9)


def draw_star() -> None:
    _, axes = plt.subplots(figsize=(6.5, 3.4), layout="constrained")
    outer = [(2 * np.cos(angle), 2 * np.sin(angle)) for angle in np.pi * (2 - np.arange(6)) / 3]
    _node(axes, (0, 0), 0.55, r"$2\theta_0 + \theta_7$", PALE)
    for number, place in enumerate(outer, start=1):
        _node(axes, place, 0.55, rf"$\theta_0 + 2\theta_{number}$", "white")
        _link(axes, place, (0, 0), 28, arrowstyle="->", color=BLUE, connectionstyle="arc3, rad=0.2")
        _link(axes, (0, 0), place, 28, arrowstyle="->", color=GREEN, connectionstyle="arc3, rad=0.2", linestyle="--")
    axes.text(2.9, 0.9, "solid: from any state\nto the centre", color=BLUE, va="center")
    axes.text(2.9, -0.1, "dashed: from any state\nto a random outer one", color=GREEN, va="center")
    axes.text(2.9, -1.1, "in each circle: the value\nof the solid action", va="center")
    view(axes, -2.7, 6.2, -2.4, 2.4)
