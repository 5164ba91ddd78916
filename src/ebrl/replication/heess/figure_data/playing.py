"""Episodes played by a learned policy."""

from typing import NamedTuple

import numpy as np

from ebrl.policies.policy import Policy
from ebrl.report.results import Results
from ebrl.spaces.interface import Array
from ebrl.tasks.gym.environment import TaskEnv


class Episode(NamedTuple):
    states: list[Array]  # the start, and the state after each step
    succeeded: bool

    @property
    def steps(self) -> int:
        return len(self.states) - 1

    def spaced(self, count: int) -> list[int]:
        """At most `count` evenly spaced steps, from the start to the end."""
        return sorted({round(step) for step in np.linspace(0, self.steps, count).tolist()})


def healthy_policies(results: Results, experiment: str, algorithm: str) -> list[Policy]:
    diverged = results.runs(experiment, algorithm).diverged
    return [each for each in results.policies(experiment, algorithm) if each.origin["seed"] not in diverged]


def play(policy: Policy, start: Array | None = None, seed: int = 0) -> Episode:
    """From `start`, or from the one that the task draws with this seed."""
    env = TaskEnv(policy.origin["task"], **policy.origin["task_options"])
    observation, _ = env.reset(seed=seed, options=None if start is None else {"state": start})
    states, terminated, truncated = [env.state], False, False
    while not (terminated or truncated):
        observation, _, terminated, truncated, _ = env.step(policy.act(observation))
        states.append(env.state)
    return Episode(states, bool(terminated))
