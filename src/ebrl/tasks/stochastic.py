"""The stochastic-policy task (Heess et al., section 4): hidden states in a cycle, each with one good action."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from gymnasium import spaces
from pydantic import Field, StringConstraints, model_validator

from ebrl.checks.interface import Array, Interface
from ebrl.checks.model import Whole
from ebrl.kernels.streams import stream_key
from ebrl.tasks._stochastic import StochasticSimulator
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Task, require_whole_below

REWARD = 10.0
# The sizes are the paper's. The first set fits its appendix B.1; the other two are our choice.
GOOD_ACTIONS = {
    1: ("11010", "10100"),
    2: ("110000", "001100", "000011"),
    3: ("11100010", "00111001", "10001101"),
}
Bits = Annotated[str, StringConstraints(pattern=r"^[01]{1,16}$")]


class StochasticPolicy(Task):
    variant: Annotated[Whole, Field(ge=1, le=3)] = 1
    good_actions: Annotated[tuple[Bits, ...], Field(min_length=1)] | None = None
    random_good_actions: bool = False  # each training run draws its own set, of the same size

    finite: ClassVar[bool] = True

    @model_validator(mode="after")
    def _check_good_actions(self) -> Self:
        if self.good_actions and len({len(action) for action in self.good_actions}) > 1:
            raise ValueError("good_actions must all have the same length")
        if self.good_actions and len(set(self.good_actions)) < len(self.good_actions):
            raise ValueError("good_actions must differ from each other")
        return self

    def good(self) -> Array:
        """The good action of each hidden state, as rows of bits."""
        actions = self.good_actions or GOOD_ACTIONS[self.variant]
        return np.array([[int(bit) for bit in action] for action in actions])

    def for_run(self, seed: int) -> Self:
        if not self.random_good_actions:
            return self
        states, bits = self.good().shape
        drawn = np.random.default_rng(stream_key(seed, "task", 1)).choice(2**bits, states, replace=False)
        return self.model_copy(update={"good_actions": tuple(f"{number:0{bits}b}" for number in drawn)})

    def interface(self) -> Interface:
        # Nothing is observed. Gymnasium has no empty space, so the one input is always 0.
        return Interface(spaces.MultiBinary(1), spaces.MultiBinary(self.good().shape[1]))

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return StochasticSimulator(self, keys)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=1, step_limit=500, exact=True)

    def settings(self, algorithm: str) -> dict[str, Any]:
        hidden = 1 if self.variant == 1 else 2
        return {"hidden": hidden, "sampler": "exact"} | ({"gamma": 0} if algorithm == "esarsa" else {})

    def reward_range(self) -> tuple[float, float]:
        return 0.0, REWARD

    def check_state(self, state: Array) -> None:
        require_whole_below(state, len(self.good()), "the hidden state")
