"""Measures runs at a checkpoint, on random streams of its own, so that measuring never changes a run."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from ebrl.kernels.streams import stream_key
from ebrl.learners.agent import Agent
from ebrl.learners.players import Player
from ebrl.learners.settings import Settings
from ebrl.policies.compiled import CompiledPolicy
from ebrl.spaces.interface import Array
from ebrl.tasks.task import Evaluation, Metrics, Task
from ebrl.training.loop import Loop

PROJECTED_ERRORS = ("mspbe", "mspbe_uniform")
LEARNER_MEASURES = ("max_abs_q", "max_abs_theta", "theta_l1", "policy_samples_per_step")
COSTS = {"policy_samples_per_step"}  # a diverged run has them like any other
LOWER_IS_BETTER = {"episode_length", "mspbe", "mspbe_uniform", "max_abs_q", "max_abs_theta", "theta_l1"}

Pause = Callable[[], None] | None  # is called now and then while episodes are played, and may raise to end them


class Subject(NamedTuple):
    """One run as it stood at a checkpoint. It holds copies, so the run may train on before it is measured."""

    seed: int
    checkpoint: int
    settings: Settings
    tally: Mapping[str, float]  # sums over its training episodes since the last evaluation
    statistics: Mapping[str, Any]  # what its environment's wrappers have learned
    measures: Metrics  # the learner's own
    is_healthy: bool
    policy: CompiledPolicy | None  # where the evaluation needs it


class Measured(NamedTuple):
    metrics: Metrics
    diverged: bool


def plays_episodes(task: Task, how: Evaluation) -> bool:
    return bool(how.episodes and task.episode_metrics() and how.only in (None, task.trait, *task.episode_metrics()))


def measure(task: Task, how: Evaluation, subjects: Sequence[Subject], on_pause: Pause = None) -> list[Measured]:
    """Measures runs of one algorithm together. A run of which any number is not finite counts as diverged."""
    healthy = [number for number, subject in enumerate(subjects) if subject.is_healthy]
    measured = _task_metrics(task, how, [subjects[number] for number in healthy], on_pause)
    on_task = dict(zip(healthy, measured, strict=True))
    results = []
    for number, subject in enumerate(subjects):
        metrics = on_task.get(number, {}) | subject.measures
        diverged = not (subject.is_healthy and all(map(math.isfinite, metrics.values())))
        if diverged:
            metrics = diverged_metrics(task, how, subject.measures, subject.policy)
        if how.only is not None:
            metrics = {name: value for name, value in metrics.items() if name == how.only}
        results.append(Measured(metrics, diverged))
    return results


def _task_metrics(task: Task, how: Evaluation, subjects: Sequence[Subject], on_pause: Pause) -> list[Metrics]:
    if not subjects:
        return []
    policies = _policies(subjects)
    if plays_episodes(task, how):
        measured = play(task, how, subjects, on_pause)
    else:
        measured = [episode_metrics(task, subject.tally) for subject in subjects]
    # Exact values are computed whatever `only` asks for, because one that overflows shows that its run has diverged.
    if how.exact and task.exact_metrics(policies[0]):
        for name, values in task.exact_values(policies, [subject.settings for subject in subjects]).items():
            for metrics, value in zip(measured, values.tolist(), strict=True):
                metrics[name] = value
    return measured


def _policies(subjects: Sequence[Subject]) -> list[CompiledPolicy]:
    return [subject.policy for subject in subjects if subject.policy is not None]


def episode_metrics(task: Task, tally: Mapping[str, float]) -> Metrics:
    """Turns sums over episodes into the task's metrics. There are none if no episode has ended."""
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
    task: Task, players: Sequence[Agent], keys: Sequence[int], statistics: Sequence[Mapping[str, Any]], separate: bool
) -> Iterator[Loop]:
    """Yields a loop of agents that do not learn. The task's wrappers hold the statistics from training, frozen.

    With `separate`, each episode has its own random stream, so that all players meet the same episodes.
    """
    with task.surroundings(keys[0]), closing(task.simulator(keys)) as copies:
        if separate:
            copies.separate_episodes()
        for number, learned in enumerate(statistics):
            copies.take_over(number, learned, frozen=True)
        yield Loop(copies, players)


def play(task: Task, evaluation: Evaluation, subjects: Sequence[Subject], on_pause: Pause = None) -> list[Metrics]:
    """Plays each run's policy for the evaluation's episodes, on the random streams of its seed and checkpoint."""
    occasions = [(each.seed, each.checkpoint) for each in subjects]
    keys = [stream_key(seed, "evaluation actions", checkpoint) for seed, checkpoint in occasions]
    players = list(map(Player, _policies(subjects), keys))
    return play_agents(task, evaluation, players, occasions, [each.statistics for each in subjects], on_pause)


def play_agents(
    task: Task,
    evaluation: Evaluation,
    players: Sequence[Agent],
    occasions: Sequence[tuple[int, int]],
    statistics: Sequence[Mapping[str, Any]],
    on_pause: Pause = None,
) -> list[Metrics]:
    """Plays each agent on the episodes of its occasion, which is a seed and a checkpoint."""
    keys = [stream_key(seed, "evaluation task", checkpoint) for seed, checkpoint in occasions]
    with playing(task.as_evaluated(evaluation), players, keys, statistics, task.nature == "foreign") as loop:
        loop.run_until(episodes=evaluation.episodes, on_pause=on_pause)
    return [episode_metrics(task, tally) for tally in loop.take_tallies()]


def main_metric(measured: Collection[str]) -> str:
    """Returns the metric to show, or to tune for, unless the user names another."""
    # The policy-weighted MSPBE would reward a policy for saturating.
    preferred = ("exact_reward_per_step", "episode_return", "reward_per_step", "mspbe_uniform", *measured)
    return next(name for name in preferred if name in measured)


def is_healthy(agent: Agent, measures: Metrics) -> bool:
    return not agent.diverged and all(map(math.isfinite, measures.values()))


def metric_names(task: Task, evaluation: Evaluation, agent: Agent) -> list[str]:
    """Returns the names of the metrics that a healthy run reports, apart from a trait that was not asked for.

    Raises:
        ValueError: If the evaluation asks only for a metric that such a run does not have.
    """
    names = _all_metric_names(task, evaluation, agent.measures(), agent.policy() if evaluation.exact else None)
    if evaluation.only is None:
        return names
    known = [*names, task.trait] if task.trait else names
    if evaluation.only not in known:
        raise ValueError(f"evaluation: only: there is no metric {evaluation.only!r} (known: {', '.join(known)})")
    return [evaluation.only]


def _all_metric_names(
    task: Task, evaluation: Evaluation, measures: Metrics, policy: CompiledPolicy | None
) -> list[str]:
    exact = task.exact_metrics(policy) if evaluation.exact else ()
    return [*task.episode_metrics(), *exact, *measures]


def diverged_metrics(
    task: Task, evaluation: Evaluation, measures: Metrics, policy: CompiledPolicy | None = None
) -> Metrics:
    """Returns the task's worst value of each metric, or an infinite one where there is none."""
    worst = task.worst_values(evaluation) | {name: value for name, value in measures.items() if name in COSTS}
    names = _all_metric_names(task, evaluation, measures, policy)
    return {name: worst.get(name, math.inf if name in LOWER_IS_BETTER else -math.inf) for name in names}


def diagnostics(agent: Agent, glimpses: Sequence[tuple[Array, Array | None]]) -> Metrics:
    """Returns a healthy run's diagnostics, found with a copy of its policy at some recent observations and masks."""
    policy = agent.policy()
    theta = policy.theta.astype(float, copy=False)
    with np.errstate(all="ignore"):
        found = {
            "entropy": fmean(policy.entropy(*glimpse) for glimpse in glimpses),
            "uniform_entropy": fmean(policy.interface.uniform_entropies(mask for _, mask in glimpses)),
            "weight_size": math.sqrt(np.einsum("i,i", theta, theta) / theta.size),
        }
        return agent.take_diagnostics() | policy.diagnostics([state for state, _ in glimpses]) | found
