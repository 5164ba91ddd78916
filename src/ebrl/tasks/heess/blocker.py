"""The blocker task (Heess et al., section 4): three agents must draw two blockers apart to pass them.

The paper does not say how the blockers move. After the agents' moves, the one gap in the end zone goes to:
- `nearest`: the nearest gap column with no agent right below it (the literal reading);
- `adjacent`: the same, but only one blocker moves per step, so the gap cannot cross the board;
- `farthest`: the gap column farthest from any agent, so the blockers shadow the agents all the time.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import Any, Literal

import numpy as np
from gymnasium import spaces

from ebrl.config.model import Count
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.heess._blocker import BlockerSimulator
from ebrl.tasks.heess.episodic import EpisodicTask, explore, quickest
from ebrl.tasks.simulator import Simulator
from ebrl.tasks.task import Evaluation, Metrics, require_whole_below

COLUMNS = 7
END_ZONE = 21  # its first cell
GAPS = (0, 3, 6)


class Blocker(EpisodicTask):
    rule: Literal["nearest", "adjacent", "farthest"] = "nearest"
    start_order: Literal["any", "sorted"] = "any"  # sorted: the agents start in order from left to right
    step_limit: Count = 40

    def starts(self) -> Array:
        arrange = permutations if self.start_order == "any" else combinations
        return np.array([(*cells, gap) for cells in arrange(range(COLUMNS), 3) for gap in GAPS])

    def interface(self) -> Interface:
        return Interface(spaces.MultiDiscrete([28, 28, 28, 2, 2]), spaces.MultiDiscrete([4, 4, 4]))

    def simulator(self, keys: Sequence[int]) -> Simulator:
        return BlockerSimulator(self, keys)

    def evaluation(self) -> Evaluation:
        return Evaluation(episodes=1000)

    def settings(self) -> dict[str, Any]:
        return {"hidden": 16, "sampler": "exact", "initial_average_reward": -1}

    def restricted_optima(self) -> dict[str, Metrics]:
        return {"fixed roles": dict(_best_fixed_roles(self))}

    def reward_range(self) -> tuple[float, float]:
        return -1.0, 1.0

    def check_state(self, state: Array) -> None:
        require_whole_below(state[:3], END_ZONE, "the agents' cells")
        if len(set(state[:3])) < 3 or state[3] not in GAPS:
            raise ValueError("the agents need three different cells, and the gap is in column 0, 3 or 6")


@lru_cache(maxsize=4)
def _best_fixed_roles(task: Blocker) -> Metrics:
    """Returns the best of the policies whose agents end every game in the same order from left to right."""
    graph = explore(task)
    goal = len(graph.states)
    final_orders = np.argsort(graph.final_states[:, :3] % COLUMNS, axis=1, kind="stable")
    candidates = []
    for order in permutations(range(3)):
        successors = graph.successors.copy()
        successors[successors == goal] = goal + (final_orders != order).any(axis=1)
        candidates.append(quickest(task, successors))
    return max(candidates, key=lambda candidate: candidate["reward_per_step"])
