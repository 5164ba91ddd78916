"""The stochastic-policy task (Heess et al., section 4): hidden states in a cycle, each with one good action."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Self

import numpy as np
from gymnasium import spaces
from pydantic import Field, StringConstraints, model_validator

from ebrl.config.model import Whole
from ebrl.kernels.streams import stream_key
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.heess._stochastic import StochasticSimulator
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Metrics, MetricsByRun, Task, ValuedPolicy, require_whole_below

REWARD = 10.0
# From the paper's Fig. 4.1. The first set is complemented, as in its appendix B.1, which makes no difference.
GOOD_ACTIONS = {
    1: ("11010", "10100"),
    2: ("110000", "001100", "000011"),
    3: ("00101011", "01011100", "11101000"),
}
Bits = Annotated[str, StringConstraints(pattern=r"^[01]{1,16}$")]


class StochasticPolicy(Task):
    variant: Annotated[Whole, Field(ge=1, le=3)] = 1
    good_actions: Annotated[tuple[Bits, ...], Field(min_length=1)] | None = None
    random_good_actions: bool = False  # each training run draws its own set, of the same size

    finite: ClassVar[bool] = True
    nature: ClassVar[str] = "unobserved"

    @model_validator(mode="after")
    def _check_good_actions(self) -> Self:
        if self.good_actions and len({len(action) for action in self.good_actions}) > 1:
            raise ValueError("good_actions must all have the same length")
        if self.good_actions and len(set(self.good_actions)) < len(self.good_actions):
            raise ValueError("good_actions must differ from each other")
        return self

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"good_actions": list(self._good_bits())}

    def _good_bits(self) -> tuple[str, ...]:
        return self.good_actions or GOOD_ACTIONS[self.variant]

    def good(self) -> Array:
        """Returns the good action of each hidden state, as rows of bits."""
        return np.array([[int(bit) for bit in action] for action in self._good_bits()])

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

    def settings(self) -> dict[str, Any]:
        return {"hidden": 1 if self.variant == 1 else 2, "sampler": "exact"}

    def optimum(self) -> Metrics:
        best = REWARD / len(self.good())
        played = {"reward_per_step": best} if self._is_long() else {}
        return played | {"exact_reward_per_step": best}

    def _is_long(self) -> bool:
        """A short episode can earn more than the long run, since it always starts in the same hidden state."""
        return self.step_limit is None or self.step_limit >= 100 * len(self.good())

    def policy_values(self, policies: Sequence[ValuedPolicy]) -> MetricsByRun:
        good = np.array([int(bits, 2) for bits in self._good_bits()])
        nothing = np.zeros(1)
        return {"reward_per_step": cycle_reward(np.array([each.probabilities(nothing)[good] for each in policies]))}

    def restricted_optima(self) -> dict[str, Metrics]:
        if self.random_good_actions or not self._is_long():
            return {}
        return {"independent bits": {"reward_per_step": best_independent_reward(self.good())}}

    def reward_range(self) -> tuple[float, float]:
        return 0.0, REWARD

    def check_state(self, state: Array) -> None:
        require_whole_below(state, len(self.good()), "the hidden state")


@np.errstate(divide="ignore")
def cycle_reward(good_probabilities: Array) -> Array:
    """Returns the reward per step, from the probability p of each hidden state's good action along the last axis.

    A hidden state lasts 1 / p steps on average, and pays once.
    """
    return np.asarray(REWARD * good_probabilities.shape[-1] / (1 / good_probabilities).sum(axis=-1))


def best_independent_reward(good: Array) -> float:
    """Returns the most that independent action bits can earn. The time per cycle is convex in their log-odds."""
    from scipy.optimize import minimize  # slow to import, and training does not need it

    signs = 2 * good - 1

    def good_probabilities(log_odds: Array) -> Any:
        return np.exp(-np.logaddexp(0, -signs * log_odds).sum(axis=1))

    best = minimize(lambda x: np.log(np.sum(1 / good_probabilities(x))), np.zeros(signs.shape[1]), tol=1e-10)
    return float(cycle_reward(good_probabilities(best.x)))
