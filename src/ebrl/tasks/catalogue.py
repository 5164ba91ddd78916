"""Finds a task by name, Gymnasium id or function. A new task needs one line in TASKS."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

import gymnasium

from ebrl.tasks.acrobot import Acrobot
from ebrl.tasks.baird import BairdStar
from ebrl.tasks.blocker import Blocker
from ebrl.tasks.foreign import ForeignTask
from ebrl.tasks.gridworld import GridWorld
from ebrl.tasks.mountain_car import MountainCar
from ebrl.tasks.octopus import OctopusArm
from ebrl.tasks.stochastic import StochasticPolicy
from ebrl.tasks.task import Task


class Entry(NamedTuple):
    definition: type[Task]
    options: Mapping[str, Any] = {}


TASKS = {
    "stochastic_1": Entry(StochasticPolicy, {"variant": 1}),
    "stochastic_2": Entry(StochasticPolicy, {"variant": 2}),
    "stochastic_3": Entry(StochasticPolicy, {"variant": 3}),
    "gridworld": Entry(GridWorld),
    "blocker": Entry(Blocker),
    "octopus": Entry(OctopusArm),
    "baird": Entry(BairdStar),
    "mountain_car": Entry(MountainCar),
    "acrobot": Entry(Acrobot),
}


def canonical_name(task: str) -> str:
    return task.lower() if task.lower() in TASKS else task


def make_task(task: str | Callable[..., Any], options: Mapping[str, Any]) -> Task:
    """`options` go to a named task's definition, to `gymnasium.make` or to the function."""
    if callable(task):
        return ForeignTask(make=partial(task, **options))
    if not isinstance(task, str):
        raise ValueError(f"a task is a name, a Gymnasium id or a function that makes an environment: got {task!r}")
    if entry := TASKS.get(canonical_name(task)):
        return entry.definition.parse({**entry.options, **options}, "task_options")
    if ":" not in task:  # "module:id" registers itself only when it is made
        try:
            gymnasium.spec(task)
        except gymnasium.error.Error as error:
            raise ValueError(f"unknown task {task!r}: not one of {', '.join(TASKS)}. Gymnasium: {error}") from None
    return ForeignTask(make=partial(gymnasium.make, task, **options))
