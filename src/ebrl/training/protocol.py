"""How runs are made: everything that they share, as opposed to each one's setting and seed."""

import warnings
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ebrl.config import limits
from ebrl.config.model import Count, Model, Whole
from ebrl.learners.catalogue import Algorithm, find_algorithm
from ebrl.learners.settings import Settings
from ebrl.storage.digests import code_digest
from ebrl.tasks.catalogue import TASKS, make_task, task_name
from ebrl.tasks.task import Evaluation, Task

Evaluations = Annotated[Whole, Field(ge=0, le=limits.EVALUATIONS)]


class Protocol(Model):
    task: str | Callable[..., Any]
    task_options: dict[str, Any] = Field(default_factory=dict)
    algorithm: str | type
    algorithm_file: str | None = None
    steps: Count | None = None
    episodes: Count | None = None
    evaluations: Evaluations = 10
    evaluation: dict[str, Any] = Field(default_factory=dict)  # changes to the task's own Evaluation
    scored_at: Count | None = None  # the point of a run at which it is compared with others
    lineage: dict[str, Any] = Field(default_factory=dict)  # the runs' `history` and `start_from`, where they have any

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.steps is None) == (self.episodes is None):
            raise ValueError("give either steps or episodes")
        if self.evaluations > self.length:
            raise ValueError(f"{self.evaluations} evaluations do not fit in a run of {self.length} {self.unit}")
        if self.episodes and not self.definition.has_episodes():
            raise ValueError("this task's episodes never end: give steps")
        how = self.measurement  # refuses a bad task or evaluation now, not in the middle of a run
        if how.episodes and not (how.step_limit or self.definition.has_episodes()):
            raise ValueError("this task's episodes never end: give the evaluation a step_limit")
        if how.exact and not self.definition.finite:
            raise ValueError("evaluation: only the stochastic tasks, the grid, the blocker and baird have exact values")
        return self

    @cached_property
    def definition(self) -> Task:
        return make_task(self.task, self.task_options)

    @cached_property
    def learner(self) -> Algorithm:
        return find_algorithm(self.algorithm, self.algorithm_file)

    @cached_property
    def measurement(self) -> Evaluation:
        return Evaluation.parse(self.definition.evaluation().model_dump() | self.evaluation, "evaluation")

    @property
    def unit(self) -> str:
        return "steps" if self.steps else "episodes"

    @property
    def length(self) -> int:
        return self.steps or self.episodes or 0

    def checkpoints(self) -> list[int]:
        later = [self.length * i // self.evaluations for i in range(1, self.evaluations + 1)]
        return [0, *later] if self.measurement.at_start else later

    @property
    def last_tenth(self) -> tuple[int, int]:
        """Where training episodes are the measure, a run's score is their mean over this stretch. Else it is empty."""
        end = 0 if self.measurement.episodes else self.scored_at or 0
        return end * 9 // 10, end

    def warn(self) -> None:
        """Of what is doubtful about such runs. What is wrong raises ValueError."""
        plays_midway = self.measurement.episodes > 0 and self.checkpoints() not in ([], [self.length])
        for caution in self.definition.cautions(plays_midway):
            warnings.warn(caution, stacklevel=3)

    def changed(self, **changes: Any) -> Self:
        return self.parse({name: getattr(self, name) for name in type(self).model_fields} | changes)

    def schedule(self) -> dict[str, int | None]:
        """The settings through which a learner knows the run's length."""
        lengths = {"anneal_steps": self.steps} | ({"anneal_episodes": self.episodes} if self.learner.is_ours else {})
        return {name: value for name, value in lengths.items() if name in self.learner.settings.model_fields}

    def settings(self, given: Mapping[str, Any], where: str = "") -> Settings:
        """The algorithm's defaults, then what the task prescribes, then what is given."""
        model = self.learner.settings
        return model.parse(model._for_task(self.definition) | self.schedule() | dict(given), where or self.learner.name)

    @cached_property
    def origin(self) -> dict[str, Any]:
        """Names what makes the runs, for their files."""
        task = task_name(self.task)
        entry = [TASKS.get(task)]
        return {
            "task": task,
            "task_options": self.definition.describe(),
            "algorithm": self.learner.name,
            "digest": code_digest("ebrl.training.batches", *self.definition.code(), *self.learner.code, entry),
            **self.lineage,
        }

    @cached_property
    def header(self) -> dict[str, Any]:
        """All that a file of runs says of them, but for their settings and seeds."""
        identity = {} if self.origin["task"] in TASKS else {"task_identity": self.definition.identity()}
        how = {"evaluations": self.evaluations, "evaluation": self.measurement.model_dump()}
        return self.origin | identity | {self.unit: self.length} | how
