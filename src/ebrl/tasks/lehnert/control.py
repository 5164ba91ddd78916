"""What the thesis's two control tasks share."""

from abc import abstractmethod
from typing import Any, ClassVar, Literal

from gymnasium import spaces

from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.task import Evaluation, Task


class ControlTask(Task):
    variant: Literal["textbook", "author"] = "textbook"  # author: as in the code behind the thesis

    batch: ClassVar[int] = 8

    @abstractmethod
    def bounds(self) -> tuple[Array, Array]:
        """Returns the least and the greatest state."""

    @abstractmethod
    def grid(self) -> dict[str, list[float]]:
        """Returns the cells that give the linear learners their features."""

    def interface(self) -> Interface:
        low, high = self.bounds()
        return Interface(spaces.Box(low, high, dtype=low.dtype.type), spaces.Discrete(3), input_scale=1 / high)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=0)  # the thesis plots its training episodes

    def settings(self) -> dict[str, Any]:
        return {
            "grid": self.grid(),
            "target_temperature": 0.5,
            "behaviour_temperature": 1.1,
            "bootstrap_truncation": True,
            "bootstrap_termination": self.variant == "author",
        }

    def reward_range(self) -> tuple[float, float]:
        return -1.0, 0.0

    def check_state(self, state: Array) -> None:
        low, high = self.bounds()
        if ((state < low) | (state > high)).any():
            raise ValueError(f"the state must lie between {low} and {high}")
