"""Baird's star (Lehnert, section 4.1), with the features and initial weights of the author's code."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import numpy as np
from gymnasium import spaces

from ebrl.config.model import Count
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.lehnert._baird import BairdSimulator
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Metrics, Tables, Task, require_whole_below

STATES = 7
CENTRE = 6
SOLID, DASHED = 0, 1


class BairdStar(Task):
    mode: Literal["sweep", "sampled"] = "sweep"  # a step is the mean update over all transitions, or one of them
    step_limit: Count | None = 1  # so that every sampled update starts from a fresh, uniformly drawn state

    finite: ClassVar[bool] = True

    def tables(self) -> Tables:
        p = np.zeros((STATES, 2, STATES))
        p[:, SOLID, CENTRE] = 1
        p[:, DASHED, :CENTRE] = 1 / CENTRE
        return Tables(p, np.zeros_like(p))

    def steps_by_mean(self) -> bool:
        return self.mode == "sweep"

    def episode_metrics(self) -> tuple[str, ...]:
        return ()  # no step pays anything

    def optimum(self) -> Metrics:
        return {"mspbe": 0.0, "mspbe_uniform": 0.0, "max_abs_q": 0.0}

    def interface(self) -> Interface:
        states = np.arange(STATES)
        psi = np.zeros((STATES, 2, 15))
        psi[:, SOLID, 0] = np.where(states == CENTRE, 2, 1)
        psi[states, SOLID, 1 + states] = np.where(states == CENTRE, 1, 2)
        psi[states, DASHED, 8 + states] = 1
        theta = np.where(np.arange(15) == 1 + CENTRE, 10.0, 1.0)
        return Interface(spaces.Discrete(STATES), spaces.Discrete(2), feature_table=psi, initial_theta=theta)

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return BairdSimulator(self, keys)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=0, exact=True)

    def settings(self) -> dict[str, Any]:
        return {
            "gamma": 0.99,
            "target_temperature": 0.2,
            "behaviour_temperature": 10,
            "bootstrap_truncation": True,
        }

    def has_episodes(self) -> bool:
        return self.mode == "sampled" and super().has_episodes()

    def reward_range(self) -> tuple[float, float]:
        return 0.0, 0.0

    def check_state(self, state: Array) -> None:
        require_whole_below(state, STATES, "the state")
