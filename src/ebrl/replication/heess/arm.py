"""The learned octopus policy that three figures show: how it was chosen, and its poses."""

import pandas as pd
from matplotlib.axes import Axes

from ebrl.plotting.data import FigureData
from ebrl.plotting.wording import name_of
from ebrl.tasks.pictures import draw_arm

PADDING = 0.6


def chosen_policy(data: FigureData) -> str:
    """Returns a note for the caption, which says how the policy was chosen."""
    finals = data.finals()
    name, shown = name_of(finals.algorithm.iloc[0]), finals[finals.shown]
    if shown.empty:
        return f"All {name} runs diverged, so there is no policy to show."
    rule = "did not diverge" if shown.misses.item() else "hits reliably"
    if not shown.one_way.item():
        rule += " and turns the base both ways"
    return (
        f"The policy is {name}'s final one with seed {shown.seed.item():.0f}, the first that {rule}; "
        f"{finals.one_way.sum()} of {len(finals)} runs turn only one way."
    )


def draw_pose(axes: Axes, poses: pd.DataFrame, target: pd.Series, start: float, step: float) -> None:
    """Draws one pose in place of the panel's earlier one, in a view that fits all `poses`."""
    for artist in [*axes.patches, *axes.lines]:  # much quicker than clearing the axes
        artist.remove()
    episode = poses[poses.start_angle == start]
    pose = episode[episode.step == step]
    upper, lower = pose[["x", "y"]].to_numpy().reshape(2, -1, 2)
    draw_arm(axes, upper, lower, (target.x, target.y))
    outcome = ": hit" if pose.hit.any() else ": time up"
    ending = outcome if step == episode.step.max() else ""
    for name in ("x", "y"):
        ends = min(poses[name].min(), target[name]) - PADDING, max(poses[name].max(), target[name]) + PADDING
        axes.set(**{f"{name}lim": ends, f"{name}ticks": []})
    axes.set_aspect("equal")
    axes.set_title(f"step {step:.0f}{ending}", size="small", y=1)
    axes.spines[:].set(visible=True, color="0.8")  # or a target could be taken for the next frame's
