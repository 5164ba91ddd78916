"""The finite model of the grid world and the blocker: deterministic tasks whose episodes end at a goal.

Each step costs the same and the goal pays, so the quickest way there is best under every metric.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, product
from typing import ClassVar

import numpy as np

from ebrl.config.model import Count
from ebrl.spaces.interface import Array
from ebrl.tasks.heess._arrivals import arrival_chances
from ebrl.tasks.task import Metrics, MetricsByRun, Task, ValuedPolicy


class EpisodicTask(Task):
    step_limit: Count

    finite: ClassVar[bool] = True

    @abstractmethod
    def starts(self) -> Array:
        """Returns the start states, which are equally likely."""

    def optimum(self) -> Metrics:
        best = _best(self)
        return best | {"exact_reward_per_step": best["reward_per_step"]}

    def policy_values(self, policies: Sequence[ValuedPolicy]) -> MetricsByRun:
        graph, seen, wins = explore(self), observations(self), []
        for policy in policies:
            table = np.array([policy.probabilities(observation) for observation in seen], float)
            wins.append(arrival_chances(graph.successors, table, graph.starts, self.step_limit))
        return metrics(self, np.array(wins))


@dataclass(frozen=True)
class Graph:
    states: Array  # every reachable state, the starts first
    starts: int
    successors: Array  # [state, joint action]; len(states) stands for the goal
    final_states: Array  # the state that each move to the goal ends in, in the order of np.nonzero


@lru_cache(maxsize=4)
def explore(task: EpisodicTask) -> Graph:
    """Finds every state and move, by breadth-first search through the task's own compiled dynamics."""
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


@lru_cache(maxsize=4)
def _best(task: EpisodicTask) -> Metrics:
    return quickest(task, explore(task).successors)


@lru_cache(maxsize=1)
def observations(task: EpisodicTask) -> list[Array]:
    """Returns what a policy sees in each state of the task's graph."""
    simulator, seen = task.simulator([0]), []
    for state in explore(task).states:
        simulator.reset(0, state=state)
        seen.append(simulator.observation(0))
    return seen


def metrics(task: EpisodicTask, wins: Array) -> MetricsByRun:
    """Computes the metrics from `wins[run, t]`, the probability of reaching the goal with step t + 1."""
    cost, prize = task.reward_range()
    won = wins.sum(axis=1)
    chance = np.column_stack([wins, 1 - won])  # the last column is for episodes that run out of time
    length = np.append(np.arange(1, wins.shape[1] + 1), task.step_limit)
    reward = np.append(prize + cost * (length[:-1] - 1), cost * task.step_limit)

    def mean(values: Array) -> Array:
        return np.asarray((chance * values).sum(axis=1))  # not `@`, whose last bits vary with the CPU

    return {
        "reward_per_step": mean(reward) / mean(length),
        "mean_episode_reward_per_step": mean(reward / length),
        "episode_return": mean(reward),
        "episode_length": mean(length),
        "termination_rate": won,
    }


def quickest(task: EpisodicTask, successors: Array) -> Metrics:
    """Returns the metrics of the quickest policy, by breadth-first search back from the goal.

    A successor past the goal's number marks a move that is ruled out.
    """
    steps = np.append(np.full(len(successors), np.inf), [0, np.inf])
    unsolved = np.arange(len(successors))
    for distance in count(1):
        is_solved = np.isfinite(steps)[successors[unsolved]].any(axis=1)
        if not is_solved.any():
            break
        steps[unsolved[is_solved]] = distance
        unsolved = unsolved[~is_solved]
    needed = steps[: explore(task).starts]
    wins = np.bincount(needed[needed <= task.step_limit].astype(int) - 1, minlength=1) / len(needed)
    return {name: values.item() for name, values in metrics(task, wins[None]).items()}
