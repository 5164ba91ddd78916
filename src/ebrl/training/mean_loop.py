"""Stands in for the loop on Baird's star, where a step may be the mean update over all transitions."""

from collections.abc import Callable, Sequence

import numpy as np

from ebrl.learners.agent import Agent
from ebrl.learners.linear_learner import LinearLearner
from ebrl.tasks.baird import STATES, BairdStar


class Sweeper:
    def __init__(self, task: BairdStar, agents: Sequence[Agent]) -> None:
        self.learners = [agent for agent in agents if isinstance(agent, LinearLearner)]
        if len(self.learners) < len(agents):
            raise ValueError("only the compiled linear algorithms can sweep: set the task option mode to sampled")
        self.model = task.transitions(), np.zeros_like(task.transitions()), np.full(STATES, 1 / STATES)
        self.steps = 0

    def run_until(self, steps: int, on_pause: Callable[[], None] | None = None) -> None:
        while self.steps < steps:
            self.steps += 1
            for learner in self.learners:
                if not learner.diverged:
                    learner.sweep(*self.model)

    def progress(self) -> list[tuple[int, int]]:
        return [(self.steps, 0)] * len(self.learners)
