"""Other people's Gymnasium environments as tasks."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from typing import Any, ClassVar

import gymnasium

from ebrl.checks.interface import Interface
from ebrl.storage.values import from_json, to_json
from ebrl.tasks._foreign import ForeignSimulator
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Task

EVALUATION_STEP_LIMIT = 10_000  # for an environment that declares no time limit


class ForeignTask(Task):
    source: str | Callable[..., Any]  # a Gymnasium id, or a function that makes an environment
    options: dict[str, Any]

    nature: ClassVar[str] = "foreign"

    def make(self) -> Any:
        return (
            gymnasium.make(self.source, **self.options) if isinstance(self.source, str) else self.source(**self.options)
        )

    @cached_property
    def _specimen(self) -> tuple[Interface, bool, list[object]]:
        """The interface, whether episodes are known to end, and the code that made the environment."""
        environment = self.make()
        if not isinstance(environment, gymnasium.Env):
            raise ValueError(f"the task's function returned {environment!r}, not a Gymnasium environment")
        with closing(environment):
            timed = environment.spec is not None and environment.spec.max_episode_steps is not None
            return Interface(environment.observation_space, environment.action_space), timed, self._makers(environment)

    def _makers(self, environment: Any) -> list[object]:
        makers: list[object] = [self.source] if callable(self.source) else self.source.split(":")[:-1]
        if spec := environment.spec:
            entry_point = spec.entry_point
            makers += [entry_point.partition(":")[0] if isinstance(entry_point, str) else entry_point, spec.kwargs]
        while isinstance(environment, gymnasium.Wrapper):
            makers.append(type(environment))
            environment = environment.env
        own_task = getattr(environment, "_task", None)  # as the environments that ebrl registers have
        return [*makers, type(environment), *(own_task.code() if isinstance(own_task, Task) else [])]

    def code(self) -> list[object]:
        return [type(self), *self._specimen[2]]

    def interface(self) -> Interface:
        return self._specimen[0]

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return ForeignSimulator(self.interface(), [self.make() for _ in keys], keys, self.step_limit)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=20, step_limit=None if self._specimen[1] else EVALUATION_STEP_LIMIT)

    def settings(self) -> dict[str, Any]:
        return {"gamma": 0.99, "bootstrap_truncation": True}

    def has_episodes(self) -> bool:
        return True

    def describe(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return dict(from_json(to_json(dict(options))))

    def worst_values(self, evaluation: Evaluation) -> dict[str, float]:
        return {}
