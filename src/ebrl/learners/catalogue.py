"""Finds an algorithm by name, class or file. A new compiled one needs `<name>.pyx` and one line in COMPILED."""

import inspect
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

from ebrl.checks.interface import Interface
from ebrl.learners import settings
from ebrl.learners.agent import Agent
from ebrl.learners.python_adapter import PythonAdapter
from ebrl.learners.python_learner import Learner
from ebrl.learners.settings import Settings

COMPILED: dict[str, tuple[str, type[Settings]]] = {
    "enatdac": ("ENATDAC", settings.ENATDACSettings),
    "eqnac": ("EQNAC", settings.EQNACSettings),
    "esarsa": ("ESARSA", settings.ESARSASettings),
    "nn": ("NetworkNATDAC", settings.ActorCriticSettings),
    "q_max": ("QMax", settings.LinearSettings),
    "q_rho": ("QRho", settings.TargetSettings),
    "gq": ("GQ", settings.GradientSettings),
    "pgq": ("PGQ", settings.GradientSettings),
    "pgq_printed": ("PrintedPGQ", settings.GradientSettings),
    "greedy_gq": ("GreedyGQ", settings.GreedyGQSettings),
    "sarsa": ("Sarsa", settings.LinearSettings),
    "expected_sarsa": ("ExpectedSarsa", settings.LinearSettings),
}


@dataclass(frozen=True)
class Algorithm:
    name: str
    settings: type[Settings]
    make: Callable[[Interface, Settings, int], Agent]  # the last argument is the seed
    file: Path | None = None  # of an algorithm in Python


def find_algorithm(algorithm: str | type[Learner]) -> Algorithm:
    """Takes a name, a subclass of Learner, or the path of a Python file that defines one."""
    if isinstance(algorithm, type) and issubclass(algorithm, Learner):
        file = Path(algorithm.update.__code__.co_filename)
        return _python_algorithm(algorithm.__name__, algorithm, file if file.is_file() else None)
    if isinstance(algorithm, str) and algorithm.endswith(".py"):
        return algorithm_in_file(Path(algorithm).stem, Path(algorithm))
    name = algorithm.lower() if isinstance(algorithm, str) else algorithm
    if name not in COMPILED:
        raise ValueError(f"unknown algorithm {algorithm!r}: not one of {', '.join(COMPILED)}")
    class_name, model = COMPILED[name]
    return Algorithm(name, model, getattr(import_module(f"ebrl.learners.{name}"), class_name))


def algorithm_in_file(name: str, file: Path) -> Algorithm:
    if not file.is_file():
        raise ValueError(f"there is no file {file}")
    learners = [
        value
        for value in runpy.run_path(str(file), run_name=name).values()
        if isinstance(value, type) and issubclass(value, Learner) and not inspect.isabstract(value)
    ]
    learners = [learner for learner in learners if learner.__module__ == name]  # not those that it imports
    if len(learners) != 1:
        raise ValueError(f"{file} must define one ebrl.Learner with `setup` and `update`; it has {len(learners)}")
    return _python_algorithm(name, learners[0], file)


def _python_algorithm(name: str, learner: type[Learner], file: Path | None) -> Algorithm:
    if not issubclass(learner.Settings, Settings):
        raise ValueError(f"{learner.__name__}.Settings must derive from ebrl.Settings")
    return Algorithm(name, learner.Settings, partial(PythonAdapter, learner), file)
