"""What every task declares. Its fields are its options."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from pydantic import Field

from ebrl.checks import limits
from ebrl.checks.interface import Array, Interface
from ebrl.checks.model import Count, Model, Whole
from ebrl.tasks.simulator import Simulator


class Evaluation(Model):
    """How a policy is measured."""

    # With no episodes of its own, an evaluation reports the training episodes since the last one.
    episodes: Annotated[Whole, Field(ge=0, le=limits.STEPS)] = 10
    step_limit: Count | None = None  # replaces the task's own
    exact: bool = False  # also compute the exact value, on a task that has a finite model


class Task(Model):
    step_limit: Count | None = None

    batch: ClassVar[int] = 1  # how many runs are worth training in lockstep
    finite: ClassVar[bool] = False  # whether `ebrl.exact` can value its policies
    trait: ClassVar[str | None] = None  # the metric that averages each episode's `Slot.trait`

    @abstractmethod
    def interface(self) -> Interface: ...

    @abstractmethod
    def simulator(self, keys: Sequence[int]) -> Simulator:
        """One copy of the task for each random key."""

    @abstractmethod
    def evaluation(self) -> Evaluation: ...

    @abstractmethod
    def settings(self, algorithm: str) -> dict[str, Any]:
        """What the source fixes for this task. An algorithm takes those of them that it has."""

    def for_run(self, seed: int) -> Self:
        """The task that the run with this seed faces. Only a task with `batch` 1 may vary it."""
        return self

    def has_episodes(self) -> bool:
        return self.step_limit is not None

    def describe(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The options that it was made with, as JSON values."""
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
