"""Measures runs at a checkpoint, on random streams of its own, so that measuring never changes a run."""

import math
from collections.abc import Mapping, Sequence
from contextlib import closing

from ebrl.exact.task_values import BairdErrors, policy_metrics
from ebrl.kernels.streams import stream_key
from ebrl.learners.agent import Agent, Player
from ebrl.learners.settings import Settings
from ebrl.policies.compiled import CompiledPolicy
from ebrl.policies.linear import LinearPolicy
from ebrl.tasks.baird import BairdStar
from ebrl.tasks.task import Evaluation, Task
from ebrl.training.loop import Loop

Metrics = dict[str, float]

EPISODE_METRICS = (
    "reward_per_step",
    "mean_episode_reward_per_step",
    "episode_return",
    "episode_length",
    "termination_rate",
)
COSTS = {"policy_samples_per_step"}  # a diverged run has them like any other
LOWER_IS_BETTER = {"episode_length", "mspbe", "mspbe_uniform", "max_abs_q", "max_abs_theta", "theta_l1"}


def episode_metrics(task: Task, tally: Mapping[str, float]) -> Metrics:
    episodes = tally["episodes"]
    if not episodes:
        return {}
    metrics = {
        "reward_per_step": tally["reward"] / tally["steps"],
        "mean_episode_reward_per_step": tally["reward_per_step"] / episodes,
        "episode_return": tally["reward"] / episodes,
        "episode_length": tally["steps"] / episodes,
        "termination_rate": tally["terminations"] / episodes,
    }
    if task.trait:
        metrics[task.trait] = tally["trait"] / episodes
    return metrics if task.has_episodes() else {"reward_per_step": metrics["reward_per_step"]}


def play(
    task: Task,
    evaluation: Evaluation,
    policies: Sequence[CompiledPolicy],
    seeds: Sequence[int],
    checkpoint: int,
) -> list[Metrics]:
    limited = task.model_copy(update={"step_limit": evaluation.step_limit or task.step_limit})
    keys = [stream_key(seed, "evaluation actions", checkpoint) for seed in seeds]
    with closing(limited.simulator([stream_key(seed, "evaluation task", checkpoint) for seed in seeds])) as copies:
        loop = Loop(copies, map(Player, policies, keys))
        loop.run_until(episodes=evaluation.episodes)
    return [episode_metrics(task, tally) for tally in loop.take_tallies()]


def exact_metrics(task: Task, policy: CompiledPolicy, settings: Settings) -> Metrics:
    if not isinstance(task, BairdStar):
        return {"exact_reward_per_step": policy_metrics(task, policy)["reward_per_step"]}
    if not isinstance(policy, LinearPolicy):
        return {}
    # An algorithm without a Boltzmann target is measured under the task's.
    values = task.settings("") | dict(settings)
    return BairdErrors(task, values["gamma"], values["target_temperature"])(policy.theta)


def is_healthy(agent: Agent) -> bool:
    return not agent.diverged and all(map(math.isfinite, agent.measures().values()))


def metric_names(task: Task, evaluation: Evaluation, agent: Agent) -> list[str]:
    """What a healthy run reports, apart from the task's trait."""
    if isinstance(task, BairdStar):
        names = ["mspbe", "mspbe_uniform"] if evaluation.exact and isinstance(agent.policy(), LinearPolicy) else []
    else:
        names = list(EPISODE_METRICS if task.has_episodes() else EPISODE_METRICS[:1])
        names += ["exact_reward_per_step"] * evaluation.exact
    return names + list(agent.measures())


def diverged_metrics(task: Task, evaluation: Evaluation, agent: Agent) -> Metrics:
    """The task's worst value of each metric, or an infinite one where there is none."""
    worst = task.worst_values(evaluation) | {name: value for name, value in agent.measures().items() if name in COSTS}
    names = metric_names(task, evaluation, agent)
    return {name: worst.get(name, math.inf if name in LOWER_IS_BETTER else -math.inf) for name in names}
