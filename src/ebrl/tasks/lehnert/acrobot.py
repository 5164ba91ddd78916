"""The Acrobot (Lehnert, section 4.3). The variants share their dynamics and differ in the feature grid."""

from collections.abc import Sequence

import numpy as np

from ebrl.config.model import Count
from ebrl.spaces.interface import Array
from ebrl.tasks.lehnert._acrobot import AcrobotSimulator
from ebrl.tasks.lehnert.control import ControlTask
from ebrl.tasks.simulator import Simulator


class Acrobot(ControlTask):
    step_limit: Count = 1500

    def bounds(self) -> tuple[Array, Array]:
        high = np.pi * np.array([1, 1, 4, 9])
        return -high, high

    def grid(self) -> dict[str, list[float]]:
        low, high = self.bounds()
        if self.variant == "textbook":
            return {"low": low.tolist(), "high": high.tolist(), "bins": [12, 12, 14, 14]}
        # The author's grid spans angles from 0 to 2 pi, so all negative angles share the first bin.
        low[:2], high[:2] = 0, 2 * np.pi
        return {"low": low.tolist(), "high": high.tolist(), "bins": [12, 14, 12, 14]}

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return AcrobotSimulator(self, keys)
