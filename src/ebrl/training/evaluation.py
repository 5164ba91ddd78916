"""Measures runs at a checkpoint, on random streams of its own, so that measuring never changes a run."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

import numpy as np

from ebrl.exact.mdp import FiniteMDP, boltzmann
from ebrl.exact.mspbe import projected_bellman_error
from ebrl.kernels.streams import stream_key
from ebrl.learners.agent import Agent
from ebrl.learners.players import Player
from ebrl.learners.settings import Settings
from ebrl.policies.compiled import CompiledPolicy
from ebrl.spaces.interface import Array
from ebrl.tasks.task import Evaluation, Metrics, Tables, Task
from ebrl.training.loop import Loop

PROJECTED_ERRORS = ("mspbe", "mspbe_uniform")
LEARNER_MEASURES = ("max_abs_q", "max_abs_theta", "theta_l1", "policy_samples_per_step")
COSTS = {"policy_samples_per_step"}  # a diverged run has them like any other
LOWER_IS_BETTER = {"episode_length", "mspbe", "mspbe_uniform", "max_abs_q", "max_abs_theta", "theta_l1"}


def episode_metrics(task: Task, tally: Mapping[str, float]) -> Metrics:
    episodes = tally.get("episodes")
    if not (episodes and task.episode_metrics()):
        return {}
    metrics = {
        "reward_per_step": tally["reward"] / tally["steps"],
        "mean_episode_reward_per_step": tally["reward_per_step"] / episodes,
        "episode_return": tally["reward"] / episodes,
        "episode_length": tally["steps"] / episodes,
        "termination_rate": tally["terminations"] / episodes,
    }
    trait = {task.trait: tally["trait"] / episodes} if task.trait else {}
    return {name: metrics[name] for name in task.episode_metrics()} | trait


@contextmanager
def playing(
    task: Task, players: Sequence[Agent], keys: Sequence[int], statistics: Sequence[Mapping[str, Any]], masks: bool
) -> Iterator[Loop]:
    """A loop of agents that do not learn, on copies of the task that have taken over what training's have learned."""
    with task.surroundings(keys[0]), closing(task.simulator(keys)) as copies:
        copies.offer_masks(masks)
        for number, learned in enumerate(statistics):
            copies.take_over(number, learned, frozen=True)
        yield Loop(copies, players)


def play(
    task: Task,
    evaluation: Evaluation,
    policies: Sequence[CompiledPolicy],
    seeds: Sequence[int],
    statistics: Sequence[Mapping[str, Any]],
    checkpoint: int,
) -> list[Metrics]:
    if not policies:
        return []
    action_keys = [stream_key(seed, "evaluation actions", checkpoint) for seed in seeds]
    keys = [stream_key(seed, "evaluation task", checkpoint) for seed in seeds]
    players = list(map(Player, policies, action_keys))
    with playing(task.as_evaluated(evaluation), players, keys, statistics, policies[0].honours_masks) as loop:
        loop.run_until(episodes=evaluation.episodes)
    return [episode_metrics(task, tally) for tally in loop.take_tallies()]


def exact_metrics(task: Task, policy: CompiledPolicy, settings: Settings) -> Metrics:
    if (tables := task.tables()) is None:
        return {"exact_reward_per_step": task.policy_values(policy.probabilities)["reward_per_step"]}
    if not hasattr(policy, "action_values"):
        return {}
    return projected_errors(task, tables, policy.theta, vars(settings))


def projected_errors(task: Task, tables: Tables, theta: Array, settings: Mapping[str, Any]) -> Metrics:
    """An algorithm without a Boltzmann target is measured under the task's."""
    values = task.settings() | dict(settings)
    mdp, psi = FiniteMDP(*tables, values["gamma"]), np.asarray(task.interface().feature_table)
    with np.errstate(all="ignore"):
        target = boltzmann(psi @ theta, values["target_temperature"])
    weightings = target / mdp.states, np.full(target.shape, 1 / target.size)  # the thesis's, and its author's code's
    errors = (projected_bellman_error(mdp, psi, theta, target, weights) for weights in weightings)
    return dict(zip(PROJECTED_ERRORS, errors, strict=True))


def main_metric(measured: Collection[str]) -> str:
    """The one to show, or to tune for, unless the user names another."""
    # The policy-weighted MSPBE would reward a policy for saturating.
    preferred = ("exact_reward_per_step", "episode_return", "reward_per_step", "mspbe_uniform", *measured)
    return next(name for name in preferred if name in measured)


def is_healthy(agent: Agent, measures: Metrics) -> bool:
    return not agent.diverged and all(map(math.isfinite, measures.values()))


def metric_names(task: Task, evaluation: Evaluation, agent: Agent) -> list[str]:
    """What a healthy run reports, apart from the task's trait."""
    names = list(task.episode_metrics())
    if evaluation.exact and task.tables() is None:
        names.append("exact_reward_per_step")
    elif evaluation.exact and hasattr(agent.policy(), "action_values"):
        names += PROJECTED_ERRORS
    return names + list(agent.measures())


def diverged_metrics(task: Task, evaluation: Evaluation, agent: Agent) -> Metrics:
    """The task's worst value of each metric, or an infinite one where there is none."""
    worst = task.worst_values(evaluation) | {name: value for name, value in agent.measures().items() if name in COSTS}
    names = metric_names(task, evaluation, agent)
    return {name: worst.get(name, math.inf if name in LOWER_IS_BETTER else -math.inf) for name in names}


def diagnostics(agent: Agent, glimpses: Sequence[tuple[Array, Array | None]]) -> Metrics:
    """Of a healthy run, from a copy of its policy at some recent observations."""
    policy = agent.policy()
    counts = [group.choices for group in policy.interface.groups]
    firsts = np.cumsum([0, *counts[:-1]])
    uniform = [
        np.log(counts if mask is None else np.add.reduceat(mask, firsts, dtype=int)).sum() for _, mask in glimpses
    ]
    with np.errstate(all="ignore"):
        found = {
            "entropy": float(np.mean([policy.entropy(*glimpse) for glimpse in glimpses])),
            "uniform_entropy": float(np.mean(uniform)),
            "weight_size": float(np.sqrt(np.mean(np.square(policy.theta, dtype=float)))),
        }
        return agent.take_diagnostics() | policy.diagnostics([state for state, _ in glimpses]) | found
