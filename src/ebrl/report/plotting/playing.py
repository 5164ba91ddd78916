"""Episodes played by a learned policy. Which policy plays never depends on how well it does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ebrl.checks.interface import Array
from ebrl.policies.policy import Policy
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.results import Results
from ebrl.tasks import drawing
from ebrl.tasks.catalogue import make_task
from ebrl.tasks.environment import TaskEnv
from ebrl.tasks.task import Task


class Episode(NamedTuple):
    task: Task
    states: list[Array]  # the start, and the state after each step
    succeeded: bool

    @property
    def steps(self) -> int:
        return len(self.states) - 1

    def spaced(self, count: int) -> list[int]:
        """At most `count` evenly spaced steps, from the start to the end."""
        return sorted({round(step) for step in np.linspace(0, self.steps, count).tolist()})


def task_of(policy: Policy) -> Task:
    return make_task(policy.origin["task"], policy.origin["task_options"])


def healthy_policies(results: Results, experiment: str, algorithm: str) -> list[Policy]:
    diverged = results.runs(experiment, algorithm).diverged
    return [each for each in results.policies(experiment, algorithm) if each.origin["seed"] not in diverged]


def first_policy(sheet: Sheet, experiment: str, algorithm: str) -> Policy | None:
    """Of the first seed that did not diverge. The sheet says which that is, or that there is none."""
    label, runs = sheet.looks[algorithm].label, sheet.results.runs(experiment, algorithm)
    policies = healthy_policies(sheet.results, experiment, algorithm)
    if not policies:
        sheet.note(f"All {len(runs.seeds)} {label} runs diverged, so there is no policy to show.")
        return None
    seed = policies[0].origin["seed"]
    skipped = f" that did not diverge; {len(runs.diverged)} of {len(runs.seeds)} did" * bool(runs.diverged)
    sheet.note(f"The policy shown is {label}'s final one with seed {seed} (the first seed{skipped}).")
    return policies[0]


def play(policy: Policy, start: Array | None = None, seed: int = 0) -> Episode:
    """From `start`, or from the one that the task draws with this seed."""
    env = TaskEnv(policy.origin["task"], **policy.origin["task_options"])
    observation, _ = env.reset(seed=seed, options=None if start is None else {"state": start})
    states, terminated, truncated = [env.state], False, False
    while not (terminated or truncated):
        observation, _, terminated, truncated, _ = env.step(policy.act(observation))
        states.append(env.state)
    return Episode(task_of(policy), states, bool(terminated))


def draw_frames(panels: Sequence[Axes], episode: Episode, steps: Sequence[int], success: str) -> None:
    """`success` is the word for an episode that ended at its goal."""
    for axes in panels:
        axes.set_axis_off()
    for axes, step in zip(panels, steps, strict=False):
        drawing.draw(episode.task, episode.states[step], axes)
        ending = f": {success if episode.succeeded else 'time up'}" * (step == episode.steps)
        axes.set_title(f"step {step}{ending}", size=8, pad=3)
