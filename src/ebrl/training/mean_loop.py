"""Stands in for the loop where a step is the mean update over all of a task's transitions."""

from collections.abc import Callable, Sequence

import numpy as np

from ebrl.learners.agent import Agent
from ebrl.tasks.task import Tables


class MeanLoop:
    def __init__(self, tables: Tables, agents: Sequence[Agent]) -> None:
        self.tables, self.agents, self.steps = tables, agents, 0
        self.state_weights = np.full(len(tables.transitions), 1 / len(tables.transitions))

    def run_until(self, steps: int, on_pause: Callable[[], None]) -> None:
        while self.steps < steps:
            self.steps += 1
            for agent in self.agents:
                if not agent.diverged:
                    agent.mean_update(*self.tables, self.state_weights)
            if self.steps == steps or self.steps % 1000 == 0:
                on_pause()

    def progress(self) -> list[tuple[int, int]]:
        return [(self.steps, 0)] * len(self.agents)

    def take_tallies(self) -> list[dict[str, float]]:
        return [{"episodes": 0}] * len(self.agents)
