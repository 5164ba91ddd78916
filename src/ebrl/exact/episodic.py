"""Dynamic programming on the grid world and the blocker: deterministic tasks whose episodes end at a goal.

Each step costs the same and the goal pays, so the quickest way there is best under every metric.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations, product

import numpy as np

from ebrl.checks.interface import Array
from ebrl.tasks.blocker import COLUMNS, Blocker
from ebrl.tasks.gridworld import GridWorld

EpisodicTask = GridWorld | Blocker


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


def metrics(task: EpisodicTask, wins: Array) -> dict[str, float]:
    """From `wins[t]`, the probability of reaching the goal with step t + 1."""
    cost, prize = task.reward_range()
    chance = np.append(wins, 1 - wins.sum())  # the last entry is for episodes that run out of time
    length = np.append(np.arange(1, len(wins) + 1), task.step_limit)
    reward = np.append(prize + cost * (length[:-1] - 1), cost * task.step_limit)
    return {
        "reward_per_step": float(chance @ reward / (chance @ length)),
        "mean_episode_reward_per_step": float(chance @ (reward / length)),
        "episode_return": float(chance @ reward),
        "episode_length": float(chance @ length),
        "termination_rate": float(wins.sum()),
    }


def policy_metrics(task: EpisodicTask, policy: Array) -> dict[str, float]:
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


def _quickest(task: EpisodicTask, successors: Array) -> dict[str, float]:
    """Value iteration on steps to the goal. A successor past the goal's number is a move that is ruled out."""
    steps = np.append(np.full(len(successors), np.inf), [0, np.inf])
    while not np.array_equal(better := 1 + steps[successors].min(axis=1), steps[:-2]):
        steps[:-2] = better
    needed = steps[: explore(task).starts]
    wins = np.bincount(needed[needed <= task.step_limit].astype(int) - 1, minlength=1) / len(needed)
    return metrics(task, wins)


def best_metrics(task: EpisodicTask) -> dict[str, float]:
    return _quickest(task, explore(task).successors)


def best_fixed_role_metrics(task: Blocker) -> dict[str, float]:
    """The best of the policies whose agents end every game in the same order from left to right."""
    graph = explore(task)
    goal = len(graph.states)
    final_orders = np.argsort(graph.final_states[:, :3] % COLUMNS, axis=1, kind="stable")
    candidates = []
    for order in permutations(range(3)):
        successors = graph.successors.copy()
        successors[successors == goal] = goal + (final_orders != order).any(axis=1)
        candidates.append(_quickest(task, successors))
    return max(candidates, key=lambda candidate: candidate["reward_per_step"])
