"""Finds an algorithm by name, class or file. A new compiled one needs one line in COMPILED."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ebrl.checks.interface import Interface
from ebrl.checks.names import named
from ebrl.learners.agent import Agent
from ebrl.learners.settings import Settings

# The learner and its settings, within ebrl.learners
COMPILED = {
    "enatdac": ("enatdac.ENATDAC", "enatdac_settings.ENATDACSettings"),
    "eqnac": ("eqnac.EQNAC", "eqnac_settings.EQNACSettings"),
    "esarsa": ("esarsa.ESARSA", "esarsa_settings.ESARSASettings"),
    "nn": ("nn.NetworkNATDAC", "layered_settings.ActorCriticSettings"),
    "eppo": ("eppo.learner.EPPO", "eppo.settings.EPPOSettings"),
    "q_max": ("q_max.QMax", "linear_settings.LinearSettings"),
    "q_rho": ("q_rho.QRho", "linear_settings.TargetSettings"),
    "gq": ("gq.GQ", "linear_settings.GradientSettings"),
    "pgq": ("pgq.PGQ", "linear_settings.GradientSettings"),
    "pgq_printed": ("pgq_printed.PrintedPGQ", "linear_settings.GradientSettings"),
    "greedy_gq": ("greedy_gq.GreedyGQ", "linear_settings.GreedyGQSettings"),
    "sarsa": ("sarsa.Sarsa", "linear_settings.LinearSettings"),
    "expected_sarsa": ("expected_sarsa.ExpectedSarsa", "linear_settings.LinearSettings"),
}
IN_PYTHON = "ebrl.learners.python_algorithms"


@dataclass(frozen=True)
class Algorithm:
    name: str
    settings: type[Settings]
    make: Callable[[Interface, Settings, int], Agent]  # the last argument is the seed
    code: tuple[object, ...]  # where its digest starts: classes, modules' names and files
    is_ours: bool = False


def find_algorithm(algorithm: str | type, file: str | None = None) -> Algorithm:
    """Takes a name, a subclass of Learner, or the path of a Python file that defines one. `file` goes with a name."""
    found: Algorithm
    if isinstance(algorithm, type):
        found = named(f"{IN_PYTHON}.algorithm_of")(algorithm)
    elif file or algorithm.endswith(".py"):
        name = algorithm if file else Path(algorithm).stem
        found = named(f"{IN_PYTHON}.algorithm_in_file")(name, Path(file or algorithm))
    elif algorithm.lower() in COMPILED:
        learner, settings = (named(f"ebrl.learners.{name}") for name in COMPILED[algorithm.lower()])
        found = Algorithm(algorithm.lower(), settings, learner, (learner, settings), is_ours=True)
    else:
        raise ValueError(f"unknown algorithm {algorithm!r}: not one of {', '.join(COMPILED)}")
    return found
