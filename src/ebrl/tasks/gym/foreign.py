"""Other people's Gymnasium environments as tasks."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import gymnasium
from pydantic import model_validator

from ebrl.config.model import plain
from ebrl.kernels.streams import seeded_globals, stream_key
from ebrl.spaces.interface import Interface
from ebrl.storage.values import as_recorded
from ebrl.tasks.catalogue import options_behind_id
from ebrl.tasks.gym import wrappers
from ebrl.tasks.gym._foreign import ForeignSimulator
from ebrl.tasks.gym.identity import structure_of, summary
from ebrl.tasks.gym.rehearsal import Findings, rehearse
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Task

EVALUATION_STEP_LIMIT = 10_000  # for an environment that declares no time limit
CUT_WARNING = (
    f"this environment declares no time limit, and episodes were cut after {EVALUATION_STEP_LIMIT:,} steps, so their "
    "returns are incomplete: give the evaluation another step_limit, or wrap the environment in a TimeLimit"
)


class Specimen(NamedTuple):
    interface: Interface
    has_time_limit: bool
    code: list[object]
    structure: dict[str, str]


class ForeignTask(Task):
    source: str | Callable[..., Any]  # a Gymnasium id, or a function that makes an environment
    options: dict[str, Any]  # all go to the source, except `ignore_masks`
    seed: int = 0  # of the run: all its instances draw the same layout, if they draw one from the global generators

    nature: ClassVar[str] = "foreign"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not isinstance(plain(self.options.get("ignore_masks", False)), bool):
            raise ValueError(f"task_options: ignore_masks is true or false, not {self.options['ignore_masks']!r:.80}")
        return self

    @property
    def ignores_masks(self) -> bool:
        return bool(self.options.get("ignore_masks"))

    @property
    def _source_options(self) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if name != "ignore_masks"}

    def make(self, **more: Any) -> wrappers.Environment:
        options = {name: _own_copy(value) for name, value in self._source_options.items()} | more
        with seeded_globals(stream_key(self.seed, "task", 1)):
            if isinstance(self.source, str):
                limit: dict[str, Any] = {"max_episode_steps": self.step_limit} if self.step_limit else {}
                environment = gymnasium.make(self.source, **options | limit)
            else:
                environment = self.source(**options)
        if not isinstance(environment, gymnasium.Env):
            raise ValueError(f"the task's function returned {environment!r}, not a Gymnasium environment")
        if self.step_limit:
            wrappers.set_time_limit(environment, self.step_limit)
        return environment

    @cached_property
    def _specimen(self) -> Specimen:
        with closing(self.make()) as environment:
            interface = Interface(environment.observation_space, environment.action_space)
            has_time_limit = wrappers.time_limit(environment) is not None
            return Specimen(interface, has_time_limit, self._makers(environment), structure_of(environment))

    def _makers(self, environment: wrappers.Environment) -> list[object]:
        makers: list[object] = [self.source] if callable(self.source) else [*self.source.split(":")[:-1]]
        if spec := environment.unwrapped.spec:
            entry_point = spec.entry_point
            makers += [entry_point.partition(":")[0] if isinstance(entry_point, str) else entry_point, spec.kwargs]
        own_task = getattr(environment.unwrapped, "_task", None)  # as the environments that ebrl registers have
        of_task = own_task.code() if isinstance(own_task, Task) else []
        return [*makers, *map(type, wrappers.layers(environment)), *of_task]

    @cached_property
    def _findings(self) -> Findings:
        return rehearse(self.make, self.ignores_masks)

    def code(self) -> list[object]:
        return [type(self), *self._specimen.code]

    def identity(self) -> dict[str, str]:
        options = {f"the option {name}": summary(value) for name, value in self._source_options.items()}
        options.pop("the option render_mode", None)
        rules = {"the option ignore_masks": str(self.ignores_masks)}
        return self._specimen.structure | rules | options | self._findings.attributes

    def interface(self) -> Interface:
        return self._specimen.interface

    def simulator(self, keys: Sequence[int]) -> Simulator:
        is_our_limit = self.step_limit == EVALUATION_STEP_LIMIT and not self._specimen.has_time_limit
        environments, warning = [self.make() for _ in keys], CUT_WARNING if is_our_limit else None
        return ForeignSimulator(self.interface(), environments, keys, self.step_limit, self.ignores_masks, warning)

    def for_run(self, seed: int) -> Self:
        return self.model_copy(update={"seed": seed})

    def surroundings(self, key: int) -> AbstractContextManager[None]:
        return seeded_globals(key)

    def cautions(self, is_evaluated_midway: bool) -> list[str]:
        found, cautions = self._findings, []
        if found.is_one_instance and is_evaluated_midway:
            raise ValueError(
                "the task's function gives the same environment every time, so evaluating would disturb the training: "
                "let it make a new one"
            )
        if found.difference:
            cautions.append(
                f"two instances of this environment, with one seed and the same actions, differ in {found.difference}. "
                "If that is random, runs will not repeat, and evaluation may meet another layout than training did: "
                "draw from `self.np_random`, or pass the layout as an option"
            )
        return cautions

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=20, step_limit=None if self._specimen.has_time_limit else EVALUATION_STEP_LIMIT)

    def settings(self) -> dict[str, Any]:
        return {"gamma": 0.99, "bootstrap_truncation": True}

    def has_episodes(self) -> bool:
        return True

    def describe(self) -> dict[str, Any]:
        options = options_behind_id(self.source, self.options) if isinstance(self.source, str) else self.options
        return {name: as_recorded(value) for name, value in options.items()}

    def worst_values(self, evaluation: Evaluation) -> dict[str, float]:
        return {}


def _own_copy(option: Any) -> Any:
    """A constructor may change what it is given. What cannot be copied, such as a connection, is shared."""
    try:
        return deepcopy(option)
    except TypeError:
        return option
