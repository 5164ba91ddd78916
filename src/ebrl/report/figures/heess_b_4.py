"""Fig. B.4 of the paper: a learned policy swings the octopus arm to its target, from two starts."""

import numpy as np

from ebrl.report.plotting.arm import box, view_of
from ebrl.report.plotting.playing import Episode, draw_frames, first_policy, play, task_of
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.results import Results
from ebrl.tasks.octopus import OctopusArm

PAPER_STEPS = (0, 5, 10, 20, 30)  # and then the hit
FRAMES = len(PAPER_STEPS) + 1


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "A learned policy moves the octopus arm (after Heess et al., Fig. B.4)", 3.4)
    if policy := first_policy(sheet, "octopus", "enatdac"):
        task = task_of(policy)
        assert isinstance(task, OctopusArm)
        starts = (0, len(task.start_angles) // 2)  # one on each side of the target
        episodes = [play(policy, task.starts()[start]) for start in starts]
        view = view_of(task, episodes)
        for row, start, episode in zip(sheet.figure.subplots(2, FRAMES), starts, episodes, strict=True):
            angle, steps = task.start_angles[start], _steps(sheet, episode)
            draw_frames(row, episode, steps, "hit")
            row[0].set_ylabel(f"Start at {angle:+g}°")
            for axes, step in zip(row, steps, strict=False):
                box(axes, view)
                x, y = np.concatenate(task.outline(episode.states[step])).T
                nodes = {"node": range(len(x)), "x": x, "y": y}
                sheet.record(nodes, seed=policy.origin["seed"], start_angle=angle, step=step)
        sheet.note("The red cross is the target, and the black bar is the base, which turns.")
    return sheet.finish()


def _steps(sheet: Sheet, episode: Episode) -> list[int]:
    if episode.steps > PAPER_STEPS[-1]:
        return [*PAPER_STEPS, episode.steps]
    sheet.note(f"Where an episode ends by step {PAPER_STEPS[-1]}, its frames are evenly spaced.")
    return episode.spaced(FRAMES)
