"""Mountain Car (Lehnert, section 4.2). The start and the cap are those of the author's code."""

from collections.abc import Sequence

import numpy as np

from ebrl.config.model import Count
from ebrl.spaces.interface import Array
from ebrl.tasks.lehnert._mountain_car import MountainCarSimulator
from ebrl.tasks.lehnert.control import ControlTask
from ebrl.tasks.simulator import Simulator


class MountainCar(ControlTask):
    step_limit: Count = 12_000

    def bounds(self) -> tuple[Array, Array]:
        return np.array([-1.2, -0.07]), np.array([0.6, 0.07])

    def grid(self) -> dict[str, list[float]]:
        low, high = self.bounds()
        return {"low": low.tolist(), "high": high.tolist(), "bins": [18, 18]}

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return MountainCarSimulator(self, keys)
