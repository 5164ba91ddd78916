"""The settings of the thesis's learners. docs/parameters.md says which it states, and which we infer."""

from typing import Literal

from ebrl.config.model import NonNegative, Positive, Share
from ebrl.learners.settings import Settings
from ebrl.policies.lehnert.architecture import Grid


class LinearSettings(Settings):
    alpha: NonNegative = 0.1
    gamma: Share = 1.0
    grid: Grid | None = None
    exploration: Literal["boltzmann", "epsilon_greedy"] = "boltzmann"
    behaviour_temperature: Positive = 1.1
    epsilon: Share = 0.1
    glie_visits: Positive | None = None  # exploration decays over this many visits to a state


class TargetSettings(LinearSettings):
    target_temperature: Positive = 0.5


class GreedyGQSettings(LinearSettings):
    beta: NonNegative = 0.005


class GradientSettings(TargetSettings, GreedyGQSettings):
    pass
