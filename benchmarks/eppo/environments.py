"""The environments on which `eppo`'s defaults are measured."""

import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import numpy as np

FIRST_SEED = 500  # the defaults were tuned on seeds from 5000

EXAMPLES = {  # running one registers its id
    name: runpy.run_path(str(Path(__file__).parents[2] / "examples" / f"{name}.py"))
    for name in ("assignment", "dispatch", "inventory", "matrix_game", "patrol", "sysadmin")
}


class Case(NamedTuple):
    make: Callable[[], gymnasium.Env]
    episodes: int  # that score a policy
    steps: int = 200_000


class Trained(NamedTuple):
    act: Callable[[list[Any], list[Any]], Any]  # an action for each observation and its mask, which may be None
    steps: int
    cpu_seconds: float


def made(name: str, **options: Any) -> Callable[[], gymnasium.Env]:
    return partial(gymnasium.make, name, **options)


def pendulum() -> gymnasium.Env:
    """With five torques."""
    torques = np.linspace(-2, 2, 5, dtype=np.float32)[:, None]
    environment = gymnasium.make("Pendulum-v1")
    return gymnasium.wrappers.TransformAction(environment, torques.__getitem__, gymnasium.spaces.Discrete(5))


BESIDE_PPO = {
    "CartPole-v1": Case(made("CartPole-v1"), 20),
    "Acrobot-v1": Case(made("Acrobot-v1"), 50),
    "MountainCar-v0": Case(made("MountainCar-v0"), 50),
    "Taxi-v4": Case(made("Taxi-v4"), 300),
    "FrozenLake-v1": Case(made("FrozenLake-v1"), 500),
    "SysAdmin-10": Case(made("SysAdmin-v0"), 200),
    "SysAdmin-20": Case(made("SysAdmin-v0", machines=20), 100),
    "Assignment": Case(made("Assignment-v0"), 1000),
    "climbing": Case(made("MatrixGame-v0"), 2000, steps=20_000),
}
OTHERS = {
    "FrozenLake8x8-v1": Case(made("FrozenLake8x8-v1"), 200),
    "CliffWalking-v1": Case(made("CliffWalking-v1", max_episode_steps=200), 50),
    "Blackjack-v1": Case(made("Blackjack-v1"), 10_000),
    "Pendulum-5": Case(pendulum, 50),
    "penalty": Case(made("MatrixGame-v0", game="penalty"), 2000, steps=20_000),
}
CASES = BESIDE_PPO | OTHERS
