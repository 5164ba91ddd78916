"""What every task declares. Its fields are its options."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any, ClassVar, NamedTuple, Protocol, Self

import numpy as np
from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from ebrl.config import limits
from ebrl.config.model import Count, Model, Whole
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.simulator import Simulator

Metrics = dict[str, float]
MetricsByRun = dict[str, Array]  # each array has one value for each policy

PREPROCESSING = "the preprocessing"  # begins some names in a task's identity
WITH_BYTECODE = " with the bytecode of "  # in a fact of an identity, stands before a Python version and a digest
EPISODE_METRICS = (
    "reward_per_step",
    "mean_episode_reward_per_step",
    "episode_return",
    "episode_length",
    "termination_rate",
)


class ValuedPolicy(Protocol):
    """What a task may ask of a policy in order to compute its exact values."""

    @property
    def theta(self) -> Array: ...

    def probabilities(self, state: Array) -> Array:
        """Returns the probability of every joint action at a flat observation."""


class Tables(NamedTuple):
    """Holds a whole task, indexed [state, action, next state]. Its states all weigh the same."""

    transitions: Array
    rewards: Array


class Evaluation(Model):
    """Says how a policy is measured."""

    # With no episodes of its own, an evaluation reports the training episodes since the last one.
    episodes: Annotated[Whole, Field(ge=0, le=limits.STEPS)] = 10
    step_limit: Count | None = None  # replaces the task's own
    exact: bool = False  # also compute the exact value, on a task that has a finite model
    at_start: bool = False  # also evaluate before any training
    only: str | None = None  # report this metric alone, and play no episodes unless it needs them

    @model_serializer(mode="wrap")
    def _leave_out_unset(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Files record `only` just where it is set, so that runs with every metric are described in one way."""
        return {name: value for name, value in dump(self).items() if name != "only" or value is not None}


class Task(Model):
    """The base of every task. A subclass defines `interface`, `simulator` and `evaluation`."""

    step_limit: Count | None = None

    batch: ClassVar[int] = 1  # how many runs fill the lanes of its physics
    finite: ClassVar[bool] = False  # whether it has `exact_values`
    nature: ClassVar[str] = ""  # picks among a learner's defaults: "foreign", "tabular" or "unobserved"
    trait: ClassVar[str | None] = None  # the metric that averages each episode's `Slot.trait`

    @abstractmethod
    def interface(self) -> Interface:
        """Returns the spaces, and all else that a learner may know of the task."""

    @abstractmethod
    def simulator(self, keys: Sequence[int]) -> Simulator:
        """Returns a simulator that holds one copy of the task for each random key."""

    @abstractmethod
    def evaluation(self) -> Evaluation:
        """Returns how a policy is measured, unless the user says otherwise."""

    def settings(self) -> dict[str, Any]:
        """Returns the settings that the source fixes for this task. An algorithm ignores any that it lacks."""
        return {}

    def for_run(self, seed: int) -> Self:
        """Returns the task that the run with this seed faces."""
        return self

    def as_evaluated(self, evaluation: Evaluation) -> Self:
        """Returns the task on which the evaluation's episodes are played."""
        limit = evaluation.step_limit if evaluation.episodes else None
        return self.model_copy(update={"step_limit": limit or self.step_limit})

    def as_environment(self) -> Self:
        """Returns the task as it is played when made as a Gymnasium environment."""
        return self

    def surroundings(self, key: int) -> AbstractContextManager[None]:
        """Returns a context that seeds any randomness which the task does not take from its simulator's keys."""
        return nullcontext()

    def cautions(self, is_evaluated_midway: bool) -> list[str]:
        """Returns warnings for a user who starts such runs. Raises ValueError if their results would be wrong."""
        return []

    def has_episodes(self) -> bool:
        """Returns whether every episode is sure to end."""
        return self.step_limit is not None

    def episode_metrics(self) -> tuple[str, ...]:
        """Returns the names of the metrics that are measured by playing episodes, apart from the trait."""
        return EPISODE_METRICS if self.has_episodes() else EPISODE_METRICS[:1]

    def exact_metrics(self, policy: ValuedPolicy | None = None) -> tuple[str, ...]:
        """Returns the names of the metrics that `exact_values` computes for this policy, or else for any policy."""
        return ("exact_reward_per_step",) if self.finite else ()

    def exact_values(self, policies: Sequence[ValuedPolicy], settings: Sequence[Model]) -> MetricsByRun:
        """Computes the exact metrics of policies of one kind, each of which was learned under its own settings."""
        return {"exact_reward_per_step": self.policy_values(policies)["reward_per_step"]}

    def policy_values(self, policies: Sequence[ValuedPolicy]) -> MetricsByRun:
        """Computes the exact values of the metrics that playing these policies would estimate."""
        raise ValueError("only the stochastic tasks, the grid world and the blocker have exact policy values")

    def tables(self) -> Tables | None:
        """Returns the transitions and rewards of a task that can be stepped by the mean update."""
        return None

    def steps_by_mean(self) -> bool:
        """Returns whether a step is the mean update over `tables`, rather than one simulated transition."""
        return False

    def optimum(self) -> Metrics:
        """Returns the best value of each metric for which it is known."""
        return {}

    def restricted_optima(self) -> dict[str, Metrics]:
        """Returns, by the name of each restricted kind of policy, what the best policy of that kind earns."""
        return {}

    def code(self) -> list[object]:
        """Returns the classes, functions and names of modules from which the digest of the task's code starts."""
        return [type(self)]

    def describe(self) -> dict[str, Any]:
        """Returns the options as a file records them: all of them, so that a later default cannot change the task."""
        return self.model_dump(mode="json")

    def identity(self) -> dict[str, str]:
        """Returns what makes it this task and no other, each fact under a phrase that names it. See `difference`."""
        options = {f"the option {name}": str(value) for name, value in self.describe().items()}
        return {"the environment": type(self).__name__} | options

    def reward_range(self) -> tuple[float, float]:
        """Returns the least and the greatest reward of a step."""
        return -np.inf, np.inf

    def check_state(self, state: Array) -> None:
        """Raises ValueError unless the finite vector `state`, of the right length, is one to start from."""
        raise ValueError("this task cannot start from a given state")

    def worst_values(self, evaluation: Evaluation) -> dict[str, float]:
        """Returns what a diverged run scores, for each metric that has a worst value."""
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


def difference(identity: Mapping[str, str], other: Mapping[str, str], with_preprocessing: bool = True) -> str | None:
    """Returns the first fact in which two identities differ, or None. A fact that only one has does not count.

    Preprocessing is the wrappers that change only what a learner sees or is paid, and so leave returns comparable.
    """
    for name, value in identity.items():
        counts = name in other and (with_preprocessing or not name.startswith(PREPROCESSING))
        if counts and not _agree(value, other[name]):
            return f"{name} ({value:.80}, not {other[name]:.80})"
    return None


def _agree(fact: str, other: str) -> bool:
    """The bytecode of two versions of Python cannot be compared, so between them only the data count."""
    data, _, code = fact.partition(WITH_BYTECODE)
    other_data, _, other_code = other.partition(WITH_BYTECODE)
    is_one_python = code.partition(":")[0] == other_code.partition(":")[0]
    return fact == other if is_one_python else data == other_data


def require_whole_below(values: Array, bound: int, what: str) -> None:
    if not np.all((values == np.round(values)) & (values >= 0) & (values < bound)):
        raise ValueError(f"{what} must be whole, from 0 to {bound - 1}")
