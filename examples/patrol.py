"""Patrol exactly 3 of 12 sites. Incidents arise at random, and do harm at every step until their site is visited.

`heuristic` and `better` are two rules to compare a policy with. The optimum is not known.

From this folder: ebrl train patrol:Patrol-v0 eppo
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ebrl.spaces import Subset

HORIZON = 50
SITES, PATROLS = 12, 3
CHANCE = np.array([0.9, 0.2, 0.5, 0.3, 0.8, 0.2, 0.4, 0.7, 0.25, 0.6, 0.2, 0.3])  # of a new incident, per step
HARM = np.array([1.5, 1.0, 1.0, 2.0, 1.0, 2.0, 1.0, 1.5, 1.0, 0.5, 1.5, 2.0])  # per open incident and step
FINE = 10.0  # per patrol too many or too few


class Patrol(gymnasium.Env):
    """Observes the open incidents.

    With `constrained=False` the action space is a plain `MultiBinary`, as other libraries see it. A wrong count of
    patrols is then fined, and only the first three go.
    """

    def __init__(self, constrained: bool = True) -> None:
        self.observation_space = gymnasium.spaces.Box(0, np.inf, (SITES,), np.float64)
        self.action_space = Subset(SITES, exactly=PATROLS) if constrained else gymnasium.spaces.MultiBinary(SITES)
        self.constrained = constrained

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[NDArray, dict[str, Any]]:
        super().reset(seed=seed)
        self.open = self.np_random.binomial(3, CHANCE).astype(np.float64)
        return self.open.copy(), {}

    def step(self, action: NDArray) -> tuple[NDArray, float, bool, bool, dict[str, Any]]:
        (sites,) = np.asarray(action).nonzero()
        if self.constrained and len(sites) != PATROLS:
            raise ValueError(f"exactly {PATROLS} sites must be patrolled, not {len(sites)}")
        self.open[sites[:PATROLS]] = 0
        cost = HARM.dot(self.open) + FINE * abs(len(sites) - PATROLS)
        self.open += self.np_random.random(SITES) < CHANCE
        return self.open.copy(), -float(cost), False, False, {}


def highest(scores: NDArray) -> NDArray:
    """Returns the action that patrols the sites with the highest scores."""
    action = np.zeros(SITES, np.int8)
    action[np.argsort(-scores, kind="stable")[:PATROLS]] = 1
    return action


def heuristic(observation: NDArray) -> NDArray:
    """Go where the most harm is being done. It is the best action for this step alone."""
    return highest(HARM * observation)


def better(observation: NDArray) -> NDArray:
    """Whittle's index: a visit is worth more where the site will then stay quiet for longer."""
    return highest(HARM * observation * (observation + 1) / CHANCE)


gymnasium.register("Patrol-v0", Patrol, max_episode_steps=HORIZON)
