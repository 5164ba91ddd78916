"""Finds a task by name, Gymnasium id or function. A new task needs one line in TASKS."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import gymnasium

from ebrl.config.names import named
from ebrl.storage.values import is_lost
from ebrl.tasks.task import Task


class Entry(NamedTuple):
    name: str  # of its class, within ebrl.tasks
    options: Mapping[str, Any] = {}

    @property
    def definition(self) -> type[Task]:
        definition: type[Task] = named(f"ebrl.tasks.{self.name}")
        return definition


TASKS = {
    "stochastic_1": Entry("heess.stochastic.StochasticPolicy", {"variant": 1}),
    "stochastic_2": Entry("heess.stochastic.StochasticPolicy", {"variant": 2}),
    "stochastic_3": Entry("heess.stochastic.StochasticPolicy", {"variant": 3}),
    "gridworld": Entry("heess.gridworld.GridWorld"),
    "blocker": Entry("heess.blocker.Blocker"),
    "octopus": Entry("heess.octopus.OctopusArm"),
    "baird": Entry("lehnert.baird.BairdStar"),
    "mountain_car": Entry("lehnert.mountain_car.MountainCar"),
    "acrobot": Entry("lehnert.acrobot.Acrobot"),
}


def canonical_name(task: str) -> str:
    return task.lower() if task.lower() in TASKS else task


def task_name(task: str | Callable[..., Any]) -> str:
    """As files record it."""
    return canonical_name(task) if isinstance(task, str) else getattr(task, "__name__", "function") + "()"


def registered_options(task: str) -> dict[str, Any] | None:
    """Returns the `task` and the options that one of our Gymnasium ids stands for, or None for any other name."""
    spec = gymnasium.registry.get(task.rpartition(":")[2].removesuffix("-v0") + "-v0")
    return dict(spec.kwargs) if spec and spec.namespace == "ebrl" else None


def options_behind_id(task: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the arguments of `gymnasium.make`, completed by the task's options if the id is one of ours."""
    if (registered := registered_options(task)) is None:
        return dict(given)
    arguments = registered | dict(given)
    entry = TASKS[canonical_name(arguments["task"])]
    own = {name: value for name, value in arguments.items() if name in entry.definition.model_fields}
    options = make_task(arguments["task"], own).as_environment().describe()
    if "step_limit" not in given:
        del options["step_limit"]  # stated, it would cut short a longer limit that Gymnasium is asked for
    return dict(given) | options


def recorded_task(origin: Mapping[str, Any], changes: Mapping[str, Any] | None = None) -> Task:
    """Makes again the task that a file names, with changes to its options."""
    options = {**origin["task_options"], **(changes or {})}
    if origin["task"].endswith("()"):
        raise ValueError(f"the function {origin['task']} made this environment, and no file can hold a function")
    return make_task(origin["task"], options)


def make_task(task: str | Callable[..., Any], options: Mapping[str, Any]) -> Task:
    """`options` go to a named task's definition, to `gymnasium.make` or to the function."""
    for name in options:
        if is_lost(options[name]):
            raise ValueError(f"no file can hold the task's option {name}, {options[name]!s:.80}: give it again")
    if callable(task):
        return _foreign(task, options)
    if not isinstance(task, str):
        raise ValueError(f"a task is a name, a Gymnasium id or a function that makes an environment: got {task!r}")
    if entry := TASKS.get(canonical_name(task)):
        return entry.definition.parse({**entry.options, **options}, "task_options")
    if ":" not in task:  # "module:id" registers itself only when it is made
        try:
            gymnasium.spec(task)
        except gymnasium.error.Error as error:
            raise ValueError(f"unknown task {task!r}: not one of {', '.join(TASKS)}. Gymnasium: {error}") from None
    return _foreign(task, options)


def _foreign(source: str | Callable[..., Any], options: Mapping[str, Any]) -> Task:
    return Entry("gym.foreign.ForeignTask").definition.parse({"source": source, "options": options})
