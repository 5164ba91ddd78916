"""Stands in for the loop where a step is the mean update over all of a task's transitions."""

from collections.abc import Callable, Sequence

import numpy as np

from ebrl.kernels.state import State
from ebrl.learners.agent import Agent
from ebrl.spaces.interface import Array
from ebrl.tasks.task import Tables

STEPS_PER_PAUSE = 1000


class MeanLoop:
    def __init__(self, tables: Tables, agents: Sequence[Agent]) -> None:
        self.tables, self.agents, self.steps = tables, agents, [0] * len(agents)
        self.states = np.eye(len(tables.transitions))

    def run_until(self, steps: int, on_pause: Callable[[], None]) -> None:
        state_weights = self.states.mean(axis=0)
        while (least := min(self.steps)) < steps:
            behind = [number for number, done in enumerate(self.steps) if done == least]
            goal = min(steps, least + STEPS_PER_PAUSE)
            first, *company = (self.agents[number] for number in behind)
            first.mean_update(*self.tables, state_weights, goal - least, company)
            for number in behind:
                self.steps[number] = goal
            on_pause()
        on_pause()

    def progress(self) -> list[tuple[int, int]]:
        return [(steps, 0) for steps in self.steps]

    def take_tallies(self) -> list[dict[str, float]]:
        return [{} for _ in self.agents]

    def glimpses(self, number: int) -> list[tuple[Array, Array | None]]:
        return [(state, None) for state in self.states]

    def keep(self, number: int, state: State) -> None:
        self.steps[number] = int(state.array("steps", self.steps[number]))
        self.agents[number].keep(state.within("agent"))
