"""`ebrl.evaluate`."""

import warnings
from collections import Counter
from collections.abc import Mapping
from contextlib import closing
from typing import Annotated, Any

import gymnasium
import numpy as np
import pandas as pd
from gymnasium import spaces
from pydantic import Field

from ebrl.api.defaults import TaskSource
from ebrl.config import limits
from ebrl.config.arguments import Seed
from ebrl.config.model import Count, Model, Whole
from ebrl.kernels.streams import stream_key
from ebrl.learners.agent import Agent
from ebrl.learners.players import GreedyPlayer, Player
from ebrl.policies.policy import Policy
from ebrl.spaces.interface import Space
from ebrl.tasks.catalogue import TASKS, make_task, recorded_task, task_name
from ebrl.tasks.gym import wrappers
from ebrl.tasks.gym.foreign import ForeignTask
from ebrl.tasks.task import Evaluation, Task
from ebrl.training.playing import Baseline, baseline_player, play_episodes, require_episodes
from ebrl.training.sameness import is_named_alike


class _Arguments(Model):
    episodes: Annotated[Whole, Field(ge=1, le=limits.LISTED_EPISODES)]
    greedy: bool
    seed: Seed
    task_options: dict[str, Any] | None
    step_limit: Count | None
    check_wrappers: bool


def evaluate(
    policy: Policy | Baseline,
    task: TaskSource | None = None,
    episodes: int = 100,
    greedy: bool = False,
    seed: int | np.random.Generator = 0,
    *,
    task_options: Mapping[str, Any] | None = None,
    step_limit: int | None = None,
    check_wrappers: bool = True,
) -> pd.DataFrame:
    """Plays episodes with a trained policy or a baseline. Under one seed, all of them meet the same episodes.

    Args:
        policy: A `Policy`; "random", which draws evenly among the legal actions; or a function from observation to
            action. A function with a parameter `mask` is also given a boolean for each value of each part of the
            action, or None where the environment gives no mask.
        task: As for `ebrl.train`. By default it is the policy's own, and another one must have the same spaces.
        episodes: How many to play.
        greedy: Whether a `Policy` takes its likeliest action instead of drawing one.
        seed: A whole number or a NumPy generator. It fixes the episodes and the player's draws.
        task_options: The task's options. On the policy's own task, they change those that it was trained with.
        step_limit: Replaces the task's. An environment that declares none is cut after 10,000 steps, with a warning.
        check_wrappers: Whether to refuse a task that lacks a wrapper which changed the policy's observations or
            actions in training, such as a normaliser.

    Returns:
        A row for each episode. `episode_return` is the sum of the environment's own rewards, whatever a wrapper makes
        of them. `episode_length` counts the steps, and `truncated` says that the episode was cut before it terminated.

    Raises:
        ValueError: If the task does not fit the policy, if the policy's run diverged, or if a function chooses an
            illegal action.
    """
    if not (isinstance(policy, Policy) or callable(policy) or (isinstance(policy, str) and policy == "random")):
        raise ValueError(
            f'evaluate takes one Policy, such as runs.policies[0], a function or "random", not {policy!r:.80}'
        )
    given = _Arguments.parse(
        {
            "episodes": episodes,
            "greedy": greedy,
            "seed": seed,
            "task_options": task_options,
            "step_limit": step_limit,
            "check_wrappers": check_wrappers,
        }
    )
    if isinstance(policy, Policy):
        faced = task_for(policy, task, given.task_options)
        if given.check_wrappers:
            require_wrappers(policy, faced)
    elif task is None:
        raise ValueError("a baseline has no task of its own: give `task`")
    else:
        faced = make_task(task, given.task_options or {})
    for caution in faced.cautions(is_evaluated_midway=False):
        warnings.warn(caution, stacklevel=2)
    return episodes_of(policy, faced, given.episodes, given.greedy, given.seed, given.step_limit)


def episodes_of(
    policy: Policy | Baseline, task: Task, episodes: int, greedy: bool, seed: int, step_limit: int | None
) -> pd.DataFrame:
    """Returns what `evaluate` does, given checked arguments and a task that is already made."""
    key = stream_key(seed, "evaluation actions", -1)
    if isinstance(policy, Policy):
        policy._require_finite()
        require_spaces(policy, task)
        compiled, statistics = policy._compiled.copy(), policy._wrappers
        player: Agent = GreedyPlayer(compiled) if greedy else Player(compiled, key)
    else:
        player, statistics = baseline_player(policy, task.interface(), key), {}
    how = Evaluation(episodes=episodes, step_limit=step_limit or task.step_limit or task.evaluation().step_limit)
    require_episodes(task, how.step_limit)
    tallies = play_episodes(task, how, player, seed, statistics)
    rows = [(tally["reward"], tally["steps"], not tally["terminations"]) for tally in tallies]
    return pd.DataFrame(rows, columns=["episode_return", "episode_length", "truncated"]).rename_axis("episode")


def task_for(policy: Policy, task: TaskSource | None, options: Mapping[str, Any] | None) -> Task:
    """Returns the task as the policy's run faced it."""
    return task_of(policy, task, options).for_run(policy.origin["seed"])


def task_of(policy: Policy, task: TaskSource | None, options: Mapping[str, Any] | None) -> Task:
    """Returns the task, by default the policy's own. On its own task, the options of its training hold."""
    origin = policy.origin
    if task is None:
        _require_registered(origin["task"], policy._conditions.get("module"))
        return recorded_task(origin, options)
    is_own = is_named_alike(task_name(task), origin["task"]) and origin["task"] != "<lambda>()"
    inherited = origin["task_options"] if is_own else {}
    return make_task(task, inherited | dict(options or {}))


def _require_registered(name: str, module: str | None) -> None:
    if module is None or name in TASKS or ":" in name or name.endswith("()"):
        return
    try:
        gymnasium.spec(name)
    except gymnasium.error.Error:
        if module == "__main__":
            remedy = f"move it from the training script into a module, and give the task as module:{name}"
        else:
            remedy = f"import the module that registers it, or give the task as {module}:{name}"
        raise ValueError(f"the environment {name} is not registered here: {remedy}") from None


def missing_wrappers(policy: Policy, task: Task) -> list[str]:
    """Returns the wrappers through which the policy saw or acted in training, and which the task lacks."""
    # A file of format 2 names only the wrappers that learned something.
    learned = {name.partition(".")[0].rstrip("'") for name in policy._wrappers} - {"NormalizeReward"}
    missing = Counter(policy._conditions.get("wrappers", learned))
    if missing and isinstance(task, ForeignTask):
        with closing(task.make()) as environment:
            missing -= Counter(type(layer).__name__ for layer in wrappers.layers(environment))
    return list(missing)


def require_wrappers(policy: Policy, task: Task) -> None:
    if missing := missing_wrappers(policy, task):
        raise ValueError(
            f"the policy was trained under {' and '.join(missing)}, which this task lacks: give the function that "
            "made the training environment, or pass check_wrappers=False"
        )


def require_spaces(policy: Policy, task: Task) -> None:
    """Refuses a task whose spaces do not fit the policy."""
    interface = task.interface()
    for name, own, other in (
        ("observation", policy.observation_space, interface.observation_space),
        ("action", policy.action_space, interface.action_space),
    ):
        if _form(own) != _form(other):
            raise ValueError(f"the policy's {name} space is {own}, but the task's is {other}")


def _form(space: Space) -> Any:
    """A variant may have other bounds on real numbers."""
    if isinstance(space, spaces.Dict):
        return [(key, _form(part)) for key, part in space.spaces.items()]
    if isinstance(space, spaces.Tuple):
        return tuple(map(_form, space.spaces))
    return ("Box", space.shape) if isinstance(space, spaces.Box) else space
