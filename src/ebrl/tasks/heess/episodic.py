"""The finite model of the grid world and the blocker: deterministic tasks whose episodes end at a goal.

Each step costs the same and the goal pays, so the quickest way there is best under every metric.
"""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import ClassVar

import numpy as np

from ebrl.config.model import Count
from ebrl.spaces.interface import Array
from ebrl.tasks.task import Metrics, Probabilities, Task


class EpisodicTask(Task):
    step_limit: Count

    finite: ClassVar[bool] = True

    @abstractmethod
    def starts(self) -> Array:
        """The start states, which are equally likely."""

    def optimum(self) -> Metrics:
        best = quickest(self, explore(self).successors)
        return best | {"exact_reward_per_step": best["reward_per_step"]}

    def policy_values(self, probabilities: Probabilities) -> Metrics:
        simulator, table = self.simulator([0]), []
        for state in explore(self).states:
            simulator.reset(0, state=state)
            table.append(probabilities(simulator.observation(0)))
        return policy_metrics(self, np.array(table))


@dataclass(frozen=True)
class Graph:
    states: Array  # every reachable state, the starts first
    starts: int
    successors: Array  # [state, joint action]; len(states) stands for the goal
    final_states: Array  # the state that each move to the goal ends in, in the order of np.nonzero


@lru_cache(maxsize=4)
def explore(task: EpisodicTask) -> Graph:
    """Breadth-first search through the task's own compiled dynamics."""
    simulator, states = task.simulator([0]), task.starts().astype(float)
    actions = np.array(list(product(*(range(group.choices) for group in task.interface().groups))))
    place_values = float(task.interface().inputs) ** np.arange(states.shape[1])
    frontier, codes, final_states = states, [], []
    while len(frontier):
        after, _, ended = simulator.successors(frontier, actions)
        codes.append(np.where(ended, np.inf, after @ place_values))
        final_states.append(after[ended])
        found, first = np.unique(codes[-1][~ended], return_index=True)
        frontier = after[~ended][first[~np.isin(found, states @ place_values)]]
        states = np.concatenate([states, frontier])
    known = np.append(states @ place_values, np.inf)
    order = np.argsort(known)
    successors = order[np.searchsorted(known[order], np.concatenate(codes))]
    return Graph(states, len(task.starts()), successors, np.concatenate(final_states))


def metrics(task: EpisodicTask, wins: Array) -> Metrics:
    """From `wins[t]`, the probability of reaching the goal with step t + 1."""
    cost, prize = task.reward_range()
    chance = np.append(wins, 1 - wins.sum())  # the last entry is for episodes that run out of time
    length = np.append(np.arange(1, len(wins) + 1), task.step_limit)
    reward = np.append(prize + cost * (length[:-1] - 1), cost * task.step_limit)

    def mean(values: Array) -> float:
        return float((chance * values).sum())  # not `@`, whose last bits vary with the CPU

    return {
        "reward_per_step": mean(reward) / mean(length),
        "mean_episode_reward_per_step": mean(reward / length),
        "episode_return": mean(reward),
        "episode_length": mean(length),
        "termination_rate": float(wins.sum()),
    }


def policy_metrics(task: EpisodicTask, policy: Array) -> Metrics:
    """Pushes the start distribution forward under `policy[state, joint action]`."""
    graph = explore(task)
    mass = (np.arange(len(graph.states)) < graph.starts) / graph.starts
    wins = np.zeros(task.step_limit)
    for step in range(task.step_limit):
        held = np.flatnonzero(mass)
        flow = (mass[held, None] * policy[held]).ravel()
        arrived: Array = np.bincount(graph.successors[held].ravel(), flow, len(graph.states) + 1)
        mass, wins[step] = arrived[:-1], arrived[-1]
    return metrics(task, wins)


def quickest(task: EpisodicTask, successors: Array) -> Metrics:
    """Value iteration on steps to the goal. A successor past the goal's number is a move that is ruled out."""
    steps = np.append(np.full(len(successors), np.inf), [0, np.inf])
    while not np.array_equal(better := 1 + steps[successors].min(axis=1), steps[:-2]):
        steps[:-2] = better
    needed = steps[: explore(task).starts]
    wins = np.bincount(needed[needed <= task.step_limit].astype(int) - 1, minlength=1) / len(needed)
    return metrics(task, wins)
