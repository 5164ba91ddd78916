"""Plays episodes one at a time, with an agent that does not learn."""

from collections.abc import Mapping
from typing import Any

from ebrl.kernels.streams import stream_key
from ebrl.learners.agent import Agent
from ebrl.learners.players import RandomPlayer
from ebrl.tasks.task import Evaluation, Metrics, Task
from ebrl.training.evaluation import episode_metrics, playing


def play_episodes(
    task: Task, how: Evaluation, player: Agent, seed: int, statistics: Mapping[str, Any], masks: bool
) -> list[dict[str, float]]:
    tallies, key = [], stream_key(seed, "evaluation task", -1)
    with playing(task.as_evaluated(how), [player], [key], [statistics], masks) as loop:
        for episode in range(how.episodes):
            loop.run_until(episodes=episode + 1)
            tallies += loop.take_tallies()
    return tallies


def random_play(task: Task, how: Evaluation) -> list[Metrics]:
    """The metrics of each episode, under evenly drawn legal actions."""
    player = RandomPlayer(task.interface(), stream_key(0, "evaluation actions", -1))
    return [episode_metrics(task, tally) for tally in play_episodes(task, how, player, 0, {}, True)]
