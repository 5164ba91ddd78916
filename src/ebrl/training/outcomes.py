"""What goes into the training of one run, and what comes out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ebrl.learners.settings import Settings
from ebrl.policies.policy import Policy
from ebrl.spaces.interface import Array
from ebrl.tasks.task import Metrics


class Point(NamedTuple):
    seed: int
    step: int
    episode: int
    metric: str
    value: float


@dataclass
class Outcome:
    seed: int
    points: list[Point] = field(default_factory=list)
    diagnostics: list[Point] = field(default_factory=list)
    last_tenth: Metrics | None = None  # of the training episodes, where the protocol asks for it
    diverged: bool = False
    done: int = 0  # steps or episodes; fewer than planned if it was stopped
    policy: Policy | None = None
    state: dict[str, Array] = field(default_factory=dict)  # from which it can go on
    not_kept: str = ""  # why it has no state
    error: Exception | None = None  # what ended it, where one run may fail alone


class Run(NamedTuple):
    settings: Settings
    seed: int
    earlier: Outcome | None = None  # to go on from
    start: Policy | None = None  # whose weights a new run starts with


class Wanted(NamedTuple):
    """What to gather besides the learning curves."""

    policies: bool = True
    diagnostics: bool = False
    states: bool = False
