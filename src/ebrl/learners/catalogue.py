"""Finds an algorithm by name, class or file. A new compiled one needs one line in COMPILED."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ebrl.config.names import named
from ebrl.learners.agent import Agent
from ebrl.learners.settings import Settings
from ebrl.spaces.interface import Interface

# The learner and its settings, within ebrl.learners
COMPILED = {
    "enatdac": ("heess.enatdac.ENATDAC", "heess.enatdac_settings.ENATDACSettings"),
    "eqnac": ("heess.eqnac.EQNAC", "heess.eqnac_settings.EQNACSettings"),
    "esarsa": ("heess.esarsa.ESARSA", "heess.esarsa_settings.ESARSASettings"),
    "nn": ("heess.nn.NetworkNATDAC", "heess.layered_settings.ActorCriticSettings"),
    "eppo": ("eppo.learner.EPPO", "eppo.settings.EPPOSettings"),
    "q_max": ("lehnert.q_max.QMax", "lehnert.settings.LinearSettings"),
    "q_rho": ("lehnert.q_rho.QRho", "lehnert.settings.TargetSettings"),
    "gq": ("lehnert.gq.GQ", "lehnert.settings.GradientSettings"),
    "pgq": ("lehnert.pgq.PGQ", "lehnert.settings.GradientSettings"),
    "pgq_printed": ("lehnert.pgq_printed.PrintedPGQ", "lehnert.settings.GradientSettings"),
    "greedy_gq": ("lehnert.greedy_gq.GreedyGQ", "lehnert.settings.GreedyGQSettings"),
    "sarsa": ("lehnert.sarsa.Sarsa", "lehnert.settings.LinearSettings"),
    "expected_sarsa": ("lehnert.expected_sarsa.ExpectedSarsa", "lehnert.settings.LinearSettings"),
}
IN_PYTHON = "ebrl.learners.python.algorithms"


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
        found = Algorithm(algorithm.lower(), settings, learner.new_agent, (learner, settings), is_ours=True)
    else:
        raise ValueError(f"unknown algorithm {algorithm!r}: not one of {', '.join(COMPILED)}")
    return found
