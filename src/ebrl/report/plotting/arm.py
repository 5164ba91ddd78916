"""Frames of the octopus arm, all with one view that fits its whole movement."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ebrl.report.plotting.playing import Episode
from ebrl.tasks.octopus import OctopusArm

View = dict[str, tuple[float, float]]
PADDING = 0.6


def view_of(task: OctopusArm, episodes: Sequence[Episode]) -> View:
    outlines = [side for episode in episodes for state in episode.states for side in task.outline(state)]
    points = np.vstack([*outlines, task.target])
    (left, bottom), (right, top) = points.min(axis=0) - PADDING, points.max(axis=0) + PADDING
    return {"xlim": (left, right), "ylim": (bottom, top)}


def box(axes: Axes, view: View) -> None:
    """Without a border, a target could be taken for the next frame's."""
    axes.set_axis_on()
    axes.set(xticks=[], yticks=[], **view)
    axes.spines[:].set(visible=True, color="0.8")
