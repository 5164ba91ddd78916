"""Plays episodes with an agent that does not learn: a policy, or a baseline."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from gymnasium.spaces import unflatten

from ebrl.config.arguments import user_path
from ebrl.kernels.streams import seeded_globals, stream_key
from ebrl.learners.agent import Agent
from ebrl.learners.players import RandomPlayer
from ebrl.learners.python.adapter import FunctionPlayer
from ebrl.learners.python.algorithms import run_file
from ebrl.spaces.interface import Array, Interface
from ebrl.tasks.task import Evaluation, Metrics, Task
from ebrl.training.evaluation import episode_metrics, play_agents, playing

Baseline = Callable[..., Any] | Literal["random"]  # a function from observation to action, or even legal draws
BASELINE_EPISODES = 20  # where runs are measured by their training episodes


def find_baseline(text: str, folder: Path | None = None) -> Baseline:
    """Returns what "random", "module:function" or "file.py:function" names. A file is relative to `folder`."""
    if text == "random":
        return "random"
    place, _, name = text.rpartition(":")
    if not (place and name.isidentifier()):
        raise ValueError(f'a baseline is "random", "module:function" or "file.py:function", not {text!r}')
    try:
        module = run_file((folder or Path()) / user_path(place)) if place.endswith(".py") else import_module(place)
    except ModuleNotFoundError as error:
        raise ValueError(f"the baseline {text!r} cannot be imported: {error}") from error
    function: Callable[..., Any] | None = getattr(module, name, None)
    if not callable(function):
        raise ValueError(f"{place} has no function {name}")
    return function


def baseline_player(baseline: Baseline, interface: Interface, key: int) -> Agent:
    """Returns an agent that plays the baseline. A function with a parameter `mask` is given the flat mask, or None."""
    if not callable(baseline):
        if not (isinstance(baseline, str) and baseline == "random"):
            raise ValueError(f'a baseline is "random" or a function from observation to action, not {baseline!r:.80}')
        return RandomPlayer(interface, key)
    name = f"the baseline {getattr(baseline, '__name__', type(baseline).__name__)}"
    takes_mask = False
    with suppress(ValueError):  # compiled code may have no signature
        takes_mask = "mask" in inspect.signature(baseline).parameters

    def choose(state: Array, mask: Array | None) -> Array:
        observation = unflatten(interface.observation_space, state)
        action = baseline(observation, mask=mask) if takes_mask else baseline(observation)
        try:
            return interface.flatten_action(action)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    return FunctionPlayer(interface, choose, name if takes_mask else f"{name}, which has no parameter `mask`,")


def baseline_metrics(
    task: Task, how: Evaluation, baseline: Baseline, seeds: Sequence[int], checkpoint: int
) -> list[Metrics]:
    """Measures a baseline once for each seed, as the run with that seed was measured at this checkpoint."""
    how = how.model_copy(update={"episodes": how.episodes or BASELINE_EPISODES})
    require_episodes(task, how.step_limit)
    measured = []
    for seed in seeds:
        faced, key = task.for_run(seed), stream_key(seed, "evaluation actions", checkpoint)
        with seeded_globals(key):
            player = baseline_player(baseline, faced.interface(), key)
            measured += play_agents(faced, how, [player], [(seed, checkpoint)], [{}])
    return measured


def require_episodes(task: Task, step_limit: int | None) -> None:
    if not (task.episode_metrics() and (step_limit or task.has_episodes())):
        raise ValueError("this task has no episodes to play")


def play_episodes(
    task: Task, how: Evaluation, player: Agent, seed: int, statistics: Mapping[str, Any]
) -> list[dict[str, float]]:
    """Returns the tally of each episode. Every player meets the same episodes under one seed."""
    tallies, key = [], stream_key(seed, "evaluation task", -1)
    with seeded_globals(key), playing(task.as_evaluated(how), [player], [key], [statistics], separate=True) as loop:
        for episode in range(how.episodes):
            loop.run_until(episodes=episode + 1)
            tallies += loop.take_tallies()
    return tallies


def random_play(task: Task, how: Evaluation) -> list[Metrics]:
    """Returns the metrics of each episode, under evenly drawn legal actions."""
    player = RandomPlayer(task.interface(), stream_key(0, "evaluation actions", -1))
    return [episode_metrics(task, tally) for tally in play_episodes(task, how, player, 0, {})]
