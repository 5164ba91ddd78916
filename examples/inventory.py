"""Joint replenishment: products share a truck, whose cost is paid whenever anything at all is ordered.

`heuristic` and `better` are two rules to compare a policy with. The optimum is not known.

From this folder: ebrl train inventory:Inventory-v0 eppo
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

HORIZON = 50
SIZES, SHELF = 10, 15  # an order is of 0 to 9 units and comes at once; what the shelf cannot hold is lost
TRUCK, HOLDING, SHORTAGE = 5.0, 0.4, 8.0  # per truck and product in the range, per unit left over, per sale lost
RISK = 0.45  # the unmet demand per product above which `better` orders


def mean_demands(products: int) -> NDArray:
    return np.linspace(0.6, 1.8, products)


class Inventory(gymnasium.Env):
    """Observes the stocks. Demand is Poisson. Every action is legal."""

    def __init__(self, products: int = 8) -> None:
        self.observation_space = gymnasium.spaces.Box(0, SHELF, (products,), np.int64)
        self.action_space = gymnasium.spaces.MultiDiscrete([SIZES] * products)
        self.means = mean_demands(products).tolist()

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[NDArray, dict[str, Any]]:
        super().reset(seed=seed)
        self.stock = [0] * len(self.means)
        return np.array(self.stock), {}

    def step(self, action: NDArray) -> tuple[NDArray, float, bool, bool, dict[str, Any]]:
        orders = np.asarray(action).tolist()
        cost = TRUCK * len(orders) * any(orders)
        for i, mean in enumerate(self.means):
            left = min(self.stock[i] + orders[i], SHELF) - self.np_random.poisson(mean)
            cost += HOLDING * left if left > 0 else -SHORTAGE * left
            self.stock[i] = max(left, 0)
        return np.array(self.stock), -cost, False, False, {}


def heuristic(observation: NDArray) -> NDArray:
    """When any product runs out, bring all up to the demand of an economic order cycle and one step more."""
    means = mean_demands(len(observation))
    cycle = np.sqrt(2 * TRUCK / (HOLDING * means.mean()))
    return np.clip(np.round((cycle + 1) * means) - observation, 0, SIZES - 1).astype(np.int64) * (observation.min() < 1)


def better(observation: NDArray) -> NDArray:
    """Orders only once the demand that the shelves cannot meet is large in total. Its numbers were searched for."""
    means = mean_demands(len(observation))
    at_risk = (means * (means / (means + 1)) ** observation).mean() > RISK
    return np.clip(np.round(4 * means + 2) - observation, 0, SIZES - 1).astype(np.int64) * at_risk


gymnasium.register("Inventory-v0", Inventory, max_episode_steps=HORIZON)
