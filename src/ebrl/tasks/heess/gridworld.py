"""The grid world (Heess et al., appendix B.2), on the map of the paper's Fig. B.2."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pydantic import field_validator

from ebrl.config import limits
from ebrl.config.model import Count
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.heess._gridworld import GridWorldSimulator
from ebrl.tasks.heess.episodic import EpisodicTask
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation

MOVES = ((-1, 0), (1, 0), (0, 1), (0, -1))  # north, south, east, west


class GridWorld(EpisodicTask):
    layout: tuple[str, ...] = (".....", ".###.", "..G..", ".###.", ".....")  # free cell, wall, goal
    step_limit: Count = 20

    nature: ClassVar[str] = "tabular"

    @field_validator("layout", mode="before")
    @classmethod
    def _split_rows(cls, layout: Any) -> Any:
        return layout.split() if isinstance(layout, str) else layout

    @field_validator("layout")
    @classmethod
    def _check_layout(cls, layout: tuple[str, ...]) -> tuple[str, ...]:
        from scipy.ndimage import label  # slow to import, and only a new map needs it

        marks = "".join(layout)
        limits.require_at_most(limits.MAP_CELLS, len(marks), "cells")
        if set(marks) - set(".#G") or marks.count("G") != 1 or "." not in marks:
            raise ValueError("a map holds free cells '.', walls '#' and exactly one goal 'G'")
        if len({len(row) for row in layout}) > 1:
            raise ValueError("all rows of the map must have the same length")
        grid = np.array([list(row) for row in layout])
        regions = label(grid != "#")[0]
        cut_off = np.argwhere((grid == ".") & (regions != regions[grid == "G"]))
        if len(cut_off):
            row, column = cut_off[0]
            raise ValueError(f"there is no way to the goal from row {row + 1}, column {column + 1}")
        return layout

    def cells(self, mark: str) -> list[int]:
        return [cell for cell, found in enumerate("".join(self.layout)) if found == mark]

    def neighbours(self) -> Array:
        """Returns the cell that each action leads to from each cell."""
        rows, columns = len(self.layout), len(self.layout[0])

        def destination(row: int, column: int, move: tuple[int, int]) -> int:
            y, x = row + move[0], column + move[1]
            is_open = 0 <= y < rows and 0 <= x < columns and self.layout[y][x] != "#"
            return y * columns + x if is_open else row * columns + column

        return np.array([[destination(y, x, move) for move in MOVES] for y, x in np.ndindex(rows, columns)])

    def starts(self) -> Array:
        return np.array(self.cells("."))[:, None]

    def interface(self) -> Interface:
        return Interface(spaces.Discrete(len("".join(self.layout))), spaces.Discrete(len(MOVES)))

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return GridWorldSimulator(self, keys)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=500, exact=True)

    def settings(self) -> dict[str, Any]:
        return {"hidden": 3, "sampler": "exact", "initial_average_reward": -1}

    def reward_range(self) -> tuple[float, float]:
        return -1.0, 2.0

    def check_state(self, state: Array) -> None:
        if state[0] not in self.cells("."):
            raise ValueError("the state must be the number of a free cell")
