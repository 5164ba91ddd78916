"""A film of a learned policy that swings the octopus arm to its target from every start."""

from collections.abc import Iterator, Sequence

import pandas as pd
from matplotlib.axes import Axes

from ebrl.report.plotting.arm import View, box, view_of
from ebrl.report.plotting.playing import Episode, draw_frames, first_policy, play, task_of
from ebrl.report.plotting.saving import Film
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.results import Results
from ebrl.tasks.octopus import OctopusArm

MOST_FRAMES = 60  # a policy that never hits is shown faster, which keeps the file small


def draw(results: Results) -> tuple[Film, pd.DataFrame]:
    sheet = Sheet(results, "A learned policy controls the octopus arm", 2.5)
    if not (policy := first_policy(sheet, "octopus", "enatdac")):
        figure, points = sheet.finish()
        return Film(figure, [None]), points
    task = task_of(policy)
    assert isinstance(task, OctopusArm)
    episodes = [play(policy, start) for start in task.starts()]
    for angle, episode in zip(task.start_angles, episodes, strict=True):
        outcome = {"steps": [episode.steps], "hit": [episode.succeeded]}
        sheet.record(outcome, seed=policy.origin["seed"], start_angle=angle)
    sheet.note("Each panel starts from a different pose. The red cross is the target.")

    panels, view = sheet.panels(len(episodes), 4), view_of(task, episodes)
    _show(panels, episodes, view, 0)  # so that the layout leaves room for the frames' titles
    figure, points = sheet.finish()
    return Film(figure, _frames(panels, episodes, view)), points


def _frames(panels: Sequence[Axes], episodes: Sequence[Episode], view: View) -> Iterator[int]:
    for step in max(episodes, key=lambda episode: episode.steps).spaced(MOST_FRAMES):
        _show(panels, episodes, view, step)
        yield step


def _show(panels: Sequence[Axes], episodes: Sequence[Episode], view: View, step: int) -> None:
    for axes, episode in zip(panels, episodes, strict=True):
        for artist in [*axes.patches, *axes.lines]:  # much quicker than clearing the axes
            artist.remove()
        draw_frames([axes], episode, [min(step, episode.steps)], "hit")
        box(axes, view)
