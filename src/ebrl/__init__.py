"""Energy-based actor-critics and PGQ. docs/api.md lists the public names; all others may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import gymnasium

if TYPE_CHECKING:
    from ebrl import exact
    from ebrl.learners.python_learner import Learner
    from ebrl.learners.settings import Settings
    from ebrl.policies.policy import Policy
    from ebrl.report.comparison import compare
    from ebrl.training.api import train
    from ebrl.training.playing import evaluate
    from ebrl.training.runs import Runs, load
    from ebrl.tuning.api import tune

__all__ = ["Learner", "Policy", "Runs", "Settings", "compare", "evaluate", "exact", "load", "train", "tune"]

# Imported on first use, which keeps `ebrl --help` quick.
_HOMES = {
    "Learner": "learners.python_learner",
    "Policy": "policies.policy",
    "Runs": "training.runs",
    "Settings": "learners.settings",
    "compare": "report.comparison",
    "evaluate": "training.playing",
    "load": "training.runs",
    "train": "training.api",
    "tune": "tuning.api",
}
_ENVIRONMENTS: dict[str, dict[str, Any]] = {
    "StochasticPolicy": {"task": "stochastic_1"},
    "GridWorld": {"task": "gridworld"},
    "Blocker": {"task": "blocker"},
    "OctopusArm": {"task": "octopus"},
    "BairdStar": {"task": "baird", "mode": "sampled", "step_limit": None},
    "MountainCar": {"task": "mountain_car"},
    "Acrobot": {"task": "acrobot"},
}


def __getattr__(name: str) -> Any:
    if name == "exact":
        return import_module("ebrl.exact")
    if name in _HOMES:
        return getattr(import_module(f"ebrl.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'ebrl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


for _name, _options in _ENVIRONMENTS.items():
    gymnasium.register(
        f"ebrl/{_name}-v0",
        entry_point="ebrl.tasks.environment:TaskEnv",
        vector_entry_point="ebrl.tasks.environment:TaskVectorEnv",
        kwargs=_options,
    )
