"""What every task declares. Its fields are its options."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any, ClassVar, NamedTuple, Self

import numpy as np
from pydantic import Field

from ebrl.config import limits
from ebrl.config.model import Count, Model, Whole
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.simulator import Simulator

Metrics = dict[str, float]
Probabilities = Callable[[Array], Array]  # of every joint action, at a flat observation

EPISODE_METRICS = (
    "reward_per_step",
    "mean_episode_reward_per_step",
    "episode_return",
    "episode_length",
    "termination_rate",
)


class Tables(NamedTuple):
    """A whole task, by [state, action, next state]. Its states all weigh the same."""

    transitions: Array
    rewards: Array


class Evaluation(Model):
    """How a policy is measured."""

    # With no episodes of its own, an evaluation reports the training episodes since the last one.
    episodes: Annotated[Whole, Field(ge=0, le=limits.STEPS)] = 10
    step_limit: Count | None = None  # replaces the task's own
    exact: bool = False  # also compute the exact value, on a task that has a finite model
    at_start: bool = False  # also evaluate before any training


class Task(Model):
    step_limit: Count | None = None

    batch: ClassVar[int] = 1  # how many runs are worth training in lockstep
    finite: ClassVar[bool] = False  # whether it has `policy_values` or `tables`
    nature: ClassVar[str] = ""  # picks among a learner's defaults: "foreign", "tabular" or "unobserved"
    trait: ClassVar[str | None] = None  # the metric that averages each episode's `Slot.trait`

    @abstractmethod
    def interface(self) -> Interface: ...

    @abstractmethod
    def simulator(self, keys: Sequence[int]) -> Simulator:
        """One copy of the task for each random key."""

    @abstractmethod
    def evaluation(self) -> Evaluation: ...

    def settings(self) -> dict[str, Any]:
        """What the source fixes for this task. An algorithm takes those of them that it has."""
        return {}

    def for_run(self, seed: int) -> Self:
        """The task that the run with this seed faces. Only a task with `batch` 1 may vary it."""
        return self

    def as_evaluated(self, evaluation: Evaluation) -> Self:
        """The task on which that evaluation's episodes are played."""
        limit = evaluation.step_limit if evaluation.episodes else None
        return self.model_copy(update={"step_limit": limit or self.step_limit})

    def as_environment(self) -> Self:
        """The task that its Gymnasium environment plays."""
        return self

    def surroundings(self, key: int) -> AbstractContextManager[None]:
        """Fixes, while it is played, any randomness that it does not take from its simulator's keys."""
        return nullcontext()

    def cautions(self, honours_masks: bool, is_evaluated_midway: bool) -> list[str]:
        """What a user should know before such runs. Raises ValueError if they would be wrong."""
        return []

    def has_episodes(self) -> bool:
        return self.step_limit is not None

    def episode_metrics(self) -> tuple[str, ...]:
        """What is measured by playing it, apart from its trait."""
        return EPISODE_METRICS if self.has_episodes() else EPISODE_METRICS[:1]

    def tables(self) -> Tables | None:
        """Of a task on which the exact measure is the projected Bellman error."""
        return None

    def steps_by_mean(self) -> bool:
        """Whether a step is the mean update over `tables`, rather than one simulated transition."""
        return False

    def optimum(self) -> Metrics:
        """The best value of each metric for which it is known."""
        return {}

    def restricted_optima(self) -> dict[str, Metrics]:
        """What the best policy of each restricted kind earns."""
        return {}

    def policy_values(self, probabilities: Probabilities) -> Metrics:
        """A policy's exact metrics."""
        raise ValueError("only the stochastic tasks, the grid world and the blocker have exact policy values")

    def code(self) -> list[object]:
        """The classes, functions and modules' names from which the digest of its code starts."""
        return [type(self)]

    def describe(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options that it was made with, as a file records them."""
        return self.model_dump(mode="json", include=set(options))

    def reward_range(self) -> tuple[float, float]:
        """The least and the greatest reward of a step."""
        return -np.inf, np.inf

    def check_state(self, state: Array) -> None:
        """Raises ValueError unless the finite vector `state`, of the right length, is one to start from."""
        raise ValueError("this task cannot start from a given state")

    def worst_values(self, evaluation: Evaluation) -> dict[str, float]:
        """What a diverged run scores. Any other metric has no worst value."""
        reward = self.reward_range()[0]
        length = evaluation.step_limit or self.step_limit or np.inf
        return {
            "reward_per_step": reward,
            "exact_reward_per_step": reward,
            "mean_episode_reward_per_step": reward,
            "episode_return": reward * length if reward < 0 else reward,
            "episode_length": length,
            "termination_rate": 0.0,
        }


def require_whole_below(values: Array, bound: int, what: str) -> None:
    if not np.all((values == np.round(values)) & (values >= 0) & (values < bound)):
        raise ValueError(f"{what} must be whole, from 0 to {bound - 1}")
