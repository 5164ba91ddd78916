"""Assign four workers to the jobs that are open. It shows action masks: a closed job is an illegal choice.

From this folder: ebrl train assignment:Assignment-v0 eppo
"""

from itertools import product

import gymnasium
import numpy as np

STEPS = 20
PAY = [  # by worker and job
    [0.67, 0.34, 0.14, 0.11],
    [0.83, 0.92, 0.65, 0.76],
    [0.59, 0.94, 0.83, 0.10],
    [0.87, 0.13, 0.76, 0.26],
]
WORKERS, JOBS = len(PAY), len(PAY[0])
IDLE = JOBS


class Assignment(gymnasium.Env):
    """At each step each job is open with probability 1/2, and each worker takes one or idles.

    Taking a closed job raises an error, as a real scheduler would, or costs `penalty` if one is given. The mask is
    offered in both usual ways, of which either would do: `action_masks()` and `info["action_mask"]`.
    """

    observation_space = gymnasium.spaces.MultiBinary(JOBS)
    action_space = gymnasium.spaces.MultiDiscrete([JOBS + 1] * WORKERS)

    def __init__(self, penalty=None):
        self.penalty = penalty

    def action_masks(self):
        """A flag for each choice of the first worker, then of the second, and so on."""
        return self.mask

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return self._open_jobs()

    def step(self, action):
        jobs, is_open = [int(job) for job in action], self.open.tolist()
        closed = [job for job in jobs if job != IDLE and not is_open[job]]
        if closed and self.penalty is None:
            raise RuntimeError(f"job {closed[0]} is closed")
        reward = earnings(is_open, jobs) - len(closed) * (self.penalty or 0)
        observation, info = self._open_jobs()
        return observation, reward, False, False, info

    def _open_jobs(self):
        self.open = (self.np_random.random(JOBS) < 0.5).astype(np.int8)
        self.mask = np.array([*self.open.tolist(), True] * WORKERS, bool)
        return self.open, {"action_mask": self.mask}


def earnings(is_open, jobs):
    """An open job pays if exactly one worker takes it."""
    working = [(worker, job) for worker, job in enumerate(jobs) if job != IDLE and is_open[job]]
    return sum(PAY[worker][job] for worker, job in working if jobs.count(job) == 1)


def best_return():
    actions = list(product(range(JOBS + 1), repeat=WORKERS))
    return STEPS * np.mean([max(earnings(state, jobs) for jobs in actions) for state in product((0, 1), repeat=JOBS)])


gymnasium.register("Assignment-v0", Assignment, max_episode_steps=STEPS)
