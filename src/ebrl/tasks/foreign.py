"""Other people's Gymnasium environments as tasks."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from typing import Any

import gymnasium

from ebrl.checks.interface import Interface
from ebrl.tasks._foreign import ForeignSimulator
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Task

EVALUATION_STEP_LIMIT = 10_000  # for an environment that declares no time limit

# Our extension of the paper's learners (docs/extending.md). Its average reward cannot learn most episodic
# tasks: on CartPole every policy earns 1 a step.
DISCOUNTED = {
    "average_reward": False,
    "alpha": 0.5,
    "beta": 0.0007,
    "init_scale": 0.15,
    "forgetting": 0.4,
    "normalise_alpha": True,
    "scale_inputs": True,
    "scale_rewards": True,
}


class ForeignTask(Task):
    make: Callable[[], Any]

    @cached_property
    def _specimen(self) -> tuple[Interface, bool]:
        """The interface, and whether episodes are known to end."""
        environment = self.make()
        if not isinstance(environment, gymnasium.Env):
            raise ValueError(f"the task's function returned {environment!r}, not a Gymnasium environment")
        with closing(environment):
            timed = environment.spec is not None and environment.spec.max_episode_steps is not None
            return Interface(environment.observation_space, environment.action_space), timed

    def interface(self) -> Interface:
        return self._specimen[0]

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return ForeignSimulator(self.interface(), [self.make() for _ in keys], keys, self.step_limit)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=20, step_limit=None if self._specimen[1] else EVALUATION_STEP_LIMIT)

    def settings(self, algorithm: str) -> dict[str, Any]:
        common = {"gamma": 0.99, "bootstrap_truncation": True}
        if algorithm == "esarsa":
            return common | {"scale_inputs": True}
        if algorithm == "eqnac":
            return common | DISCOUNTED | {"beta": 0.0002}
        return common | (DISCOUNTED if algorithm in {"enatdac", "nn"} else {})

    def has_episodes(self) -> bool:
        return True

    def describe(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return dict(json.loads(json.dumps(dict(options), default=repr)))

    def worst_values(self, evaluation: Evaluation) -> dict[str, float]:
        return {}
