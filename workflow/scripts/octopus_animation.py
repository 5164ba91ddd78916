"""A learned policy controls the octopus arm.

Each panel starts from a different pose. The red cross is the target.
"""

import numpy as np

from ebrl.plotting.toolkit import FigureData, Sheet
from ebrl.replication.heess.arm import chosen_policy, draw_pose

MOST_FRAMES = 40  # a policy that never hits is shown faster, which keeps the file small


def draw(data: FigureData, sheet: Sheet) -> None:
    sheet.note(chosen_policy(data))
    poses = data.rows("pose")
    if poses.empty:
        return
    ends, target = poses.groupby("start_angle", sort=False).step.max(), data.rows("target").iloc[0]
    panels = sheet.panels(len(ends), 4, aspect=0.85, labels=2, least=12)

    def show(step: float) -> None:
        for axes, (start, end) in zip(panels, ends.items(), strict=True):
            draw_pose(axes, poses, target, start, min(step, end))

    show(0)  # so that the layout leaves room for the titles
    sheet.frames = map(show, np.unique(np.linspace(0, ends.max(), MOST_FRAMES).round()))
