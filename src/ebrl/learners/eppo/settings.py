"""The settings of `eppo`. One default serves every task; docs/eppo.md says what it was tuned on."""

from typing import Any, Self

from pydantic import model_validator

from ebrl.config.model import Count, NonNegative, Samples, Share
from ebrl.learners.settings import Settings
from ebrl.policies.eppo.architecture import Layers, Spins, Width
from ebrl.tasks.task import Task


class EPPOSettings(Settings):
    bootstrap_truncation: bool = True
    hidden: Spins = 4  # 0 makes the action's parts independent
    layers: Layers = 2  # of tanh units, in the actor and in the critic
    width: Width = 64
    learning_rate: NonNegative = 0.003  # at the start
    gamma: Share = 0.99  # at the end
    trace_decay: Share = 0.9  # at the end
    # The three aids to exploration, at the start
    entropy_bonus: NonNegative = 0.5
    barrier: NonNegative = 0.4
    novelty_bonus: NonNegative = 1.0
    # None stands for what suits the length of the run
    round_steps: Count | None = None
    passes: Samples | None = None
    # The length of the schedule, in one unit or the other
    anneal_steps: Count | None = None
    anneal_episodes: Count | None = None

    @classmethod
    def _for_task(cls, task: Task) -> dict[str, Any]:
        """What a task prescribes, such as `hidden`, is meant for its source's learners."""
        return {}

    @model_validator(mode="after")
    def _check_episodes(self) -> Self:
        if self.anneal_episodes and self.bootstrap_reset:
            raise ValueError("with bootstrap_reset, eppo sees no episodes: give the run's length in steps")
        return self
