"""Fills in what the arguments of `train` and `tune` leave out."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ebrl.config.arguments import StrPath
from ebrl.config.yaml_files import read_yaml
from ebrl.kernels.levels import PACKAGE
from ebrl.learners.python.learner import Learner
from ebrl.learners.settings import Settings
from ebrl.tasks.catalogue import canonical_name, make_task
from ebrl.training.protocol import Protocol

OTHER_TASKS: dict[str, Any] = {"steps": 200_000, "evaluations": 10}

TaskSource = str | Callable[..., Any]
AlgorithmSource = StrPath | type[Learner]


@cache
def published() -> dict[str, Any]:
    """Returns each named task's lengths and winning settings in the published run."""
    return read_yaml(PACKAGE / "defaults.yaml")


def protocol_for(
    task: TaskSource,
    algorithm: AlgorithmSource,
    *,
    steps: int | None = None,
    episodes: int | None = None,
    evaluations: int | None = None,
    task_options: Mapping[str, Any] | None = None,
    evaluation: Mapping[str, Any] | None = None,
) -> Protocol:
    """Checks these arguments of `train`, and fills in whatever they leave out."""
    task_options, evaluation = mapping_of(task_options, "task_options"), mapping_of(evaluation, "evaluation")
    # Outside the validation below, which would put its own error in place of the environment's.
    make_task(task, task_options).interface()
    task = canonical_name(task) if isinstance(task, str) else task
    algorithm = os.path.expanduser(algorithm) if isinstance(algorithm, str | os.PathLike) else algorithm
    lengths = _lengths(task, str(algorithm))
    if steps is None and episodes is None:
        steps, episodes = lengths.get("steps"), lengths.get("episodes")
    protocol = Protocol.parse({
        "task": task, "task_options": task_options, "algorithm": algorithm, "steps": steps, "episodes": episodes,
        "evaluations": 0 if evaluations is None else evaluations, "evaluation": evaluation,
    })  # fmt: skip
    if evaluations is None:
        return protocol.changed(evaluations=min(lengths["evaluations"], protocol.length))
    return protocol


def settings_for(protocol: Protocol, given: Mapping[str, Any]) -> Settings:
    """Returns the given settings, and for the rest the published winner's, or else the defaults."""
    name = protocol.learner.name
    winner = dict(_defaults(protocol.task).get("winners", {}).get(name, {})) if protocol.learner.is_ours else {}
    if protocol.steps != _lengths(protocol.task, name).get("steps"):
        winner.pop("anneal_steps", None)  # it belongs to the published length
    return protocol.settings(winner | dict(given))


def _defaults(task: TaskSource) -> dict[str, Any]:
    return published().get(task, OTHER_TASKS) if isinstance(task, str) else OTHER_TASKS


def _lengths(task: TaskSource, algorithm: str) -> dict[str, Any]:
    defaults = _defaults(task)
    return dict(defaults.get("lengths", {}).get(algorithm.lower(), defaults))  # eppo has experiments of its own


def mapping_of(value: Mapping[str, Any] | None, argument: str) -> dict[str, Any]:
    if not isinstance(value, Mapping | None):
        raise ValueError(f"{argument}: expected a mapping from names to values (got {value!r:.80})")
    return dict(value or {})
