"""Send 5 workers to 5 different jobs out of 8. Each job has a queue, and workers differ in how fast they clear it.

`heuristic` and `better` are two rules to compare a policy with. The optimum is not known.

From this folder: ebrl train dispatch:Dispatch-v0 eppo
"""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from ebrl.spaces import Distinct

HORIZON = 50
WORKERS, JOBS, LONGEST_QUEUE = 5, 8, 20
SPEED = np.array(  # items cleared in a step, indexed [worker, job]
    [
        [6, 4, 1, 1, 2, 1, 1, 1],
        [2, 5, 4, 1, 1, 1, 2, 1],
        [1, 1, 2, 6, 3, 1, 1, 1],
        [3, 1, 1, 2, 4, 5, 1, 2],
        [1, 2, 1, 1, 1, 3, 4, 5],
    ]
)
CHANCE = np.array([0.6, 0.5, 0.4, 0.6, 0.4, 0.5, 0.4, 0.5])  # for each of 4 items that may arrive in a step
WAITING = np.array([2.0, 1.5, 1.0, 1.5, 2.0, 1.0, 0.8, 0.8])  # the cost per item and step
FINE = 10.0  # per worker sent to a job that is taken


class Dispatch(gymnasium.Env):
    """Observes the queues.

    With `constrained=False` the action space is a plain `MultiDiscrete`, as other libraries see it. A job that is
    given twice is then fined, and only its first worker works.
    """

    def __init__(self, constrained: bool = True) -> None:
        self.observation_space = gymnasium.spaces.Box(0, LONGEST_QUEUE, (JOBS,), np.int64)
        self.action_space = Distinct(WORKERS, JOBS) if constrained else gymnasium.spaces.MultiDiscrete([JOBS] * WORKERS)
        self.constrained = constrained

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[NDArray, dict[str, Any]]:
        super().reset(seed=seed)
        self.queues = self.np_random.binomial(8, CHANCE)
        return self.queues.copy(), {}

    def step(self, action: NDArray) -> tuple[NDArray, float, bool, bool, dict[str, Any]]:
        jobs = np.asarray(action).tolist()
        if self.constrained and len(set(jobs)) < WORKERS:
            raise ValueError(f"the workers' jobs must all differ, not {jobs}")
        for job in set(jobs):
            self.queues[job] = max(self.queues[job] - SPEED[jobs.index(job), job], 0)
        cost = WAITING.dot(self.queues) + FINE * (WORKERS - len(set(jobs)))
        arrivals = (self.np_random.random((4, JOBS)) < CHANCE).sum(0)
        self.queues = np.minimum(self.queues + arrivals, LONGEST_QUEUE)
        return self.queues.copy(), -float(cost), False, False, {}


def heuristic(observation: NDArray) -> NDArray:
    """The assignment that removes the most waiting cost now. It is the best action for this step alone."""
    return linear_sum_assignment(WAITING * np.minimum(observation, SPEED), maximize=True)[1]


def better(observation: NDArray) -> NDArray:
    """As the heuristic, but an item counts for more in a long queue, since it will wait there for longer."""
    cleared = np.minimum(observation, SPEED)
    return linear_sum_assignment(WAITING / CHANCE * cleared * (10 + 2 * observation - cleared), maximize=True)[1]


gymnasium.register("Dispatch-v0", Dispatch, max_episode_steps=HORIZON)
