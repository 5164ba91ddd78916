"""A learned policy moves the octopus arm (after Heess et al., Fig. B.4).

Each row is one episode, from either side of the target (red cross). The black bar is the base, which turns. The frames
are at the paper's steps, or evenly spaced where an episode ends by step 30.
"""

import numpy as np

from ebrl.plotting.toolkit import FigureData, Sheet
from ebrl.replication.captions import note_runs
from ebrl.replication.heess.arm import chosen_policy, draw_pose

PAPER_STEPS = [0, 5, 10, 20, 30]  # and then the hit


def draw(data: FigureData, sheet: Sheet) -> None:
    finals = data.finals()
    able = (~(finals.diverged | finals.misses | finals.one_way)).sum()
    sheet.lead(
        f"{able} of ENATDAC's {len(finals)} runs learn to hit the target reliably and to turn the base both ways."
    )
    if len(trapped := data.rows("source").one_way):
        sheet.lead(f"In the paper {len(trapped) - trapped.sum()} of {len(trapped)} turn it both ways.")
    sheet.note(chosen_policy(data))
    note_runs(data, sheet, source="marks")
    poses = data.rows("pose")
    if poses.empty:
        return
    angles = poses.start_angle.unique()
    starts = list(dict.fromkeys(angles[:2]))
    poses, target = poses[poses.start_angle.isin(starts)], data.rows("target").iloc[0]
    for start in starts:
        last = poses[poses.start_angle == start].step.max()
        steps = [*PAPER_STEPS, last] if last > PAPER_STEPS[-1] else np.linspace(0, last, len(PAPER_STEPS) + 1).round()
        panels = sheet.panels(len(steps), aspect=0.8, labels=2, least=8)
        for axes, step in zip(panels, steps, strict=True):
            draw_pose(axes, poses, target, start, step)
        panels[0].set_ylabel(f"From {start:+g}°")
