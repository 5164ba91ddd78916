"""Energy-based actor-critics and PGQ. docs/api.md describes the public names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

import gymnasium

if TYPE_CHECKING:
    from ebrl import exact, spaces
    from ebrl.analysis.runs import Runs
    from ebrl.api.comparison import compare
    from ebrl.api.evaluation import evaluate
    from ebrl.api.loading import load
    from ebrl.api.training import train
    from ebrl.api.tuning import tune
    from ebrl.learners.python.learner import Learner
    from ebrl.learners.settings import Settings
    from ebrl.policies.policy import Policy

__all__ = ["Learner", "Policy", "Runs", "Settings", "compare", "evaluate", "exact", "load", "spaces", "train", "tune"]

# Imported on first use, which keeps `ebrl --help` quick.
_HOMES = {
    "Learner": "learners.python.learner",
    "Policy": "policies.policy",
    "Runs": "analysis.runs",
    "Settings": "learners.settings",
    "compare": "api.comparison",
    "evaluate": "api.evaluation",
    "load": "api.loading",
    "train": "api.training",
    "tune": "api.tuning",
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
    if name in ("exact", "spaces"):
        return import_module(f"ebrl.{name}")
    if name in _HOMES:
        return getattr(import_module(f"ebrl.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'ebrl' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


for _name, _options in _ENVIRONMENTS.items():
    gymnasium.register(
        f"ebrl/{_name}-v0",
        entry_point="ebrl.tasks.gym.environment:TaskEnv",
        vector_entry_point="ebrl.tasks.gym.environment:TaskVectorEnv",
        kwargs=_options,
    )
