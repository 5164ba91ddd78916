"""`ebrl.evaluate`."""

import warnings
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import pandas as pd
from gymnasium import spaces
from pydantic import Field

from ebrl.config import limits
from ebrl.config.model import Count, Model, Whole
from ebrl.kernels.streams import stream_key
from ebrl.learners.players import GreedyPlayer, Player
from ebrl.policies.policy import Policy
from ebrl.spaces.interface import Space
from ebrl.tasks.catalogue import make_task, recorded_task, task_name, whole_options
from ebrl.tasks.task import Evaluation, Task
from ebrl.training.playing import play_episodes
from ebrl.training.protocol import Seed


class _Arguments(Model):
    episodes: Annotated[Whole, Field(ge=1, le=limits.LISTED_EPISODES)]
    greedy: bool
    seed: Seed
    step_limit: Count | None


def evaluate(
    policy: Policy,
    task: str | Callable[..., Any] | None = None,
    episodes: int = 100,
    greedy: bool = False,
    seed: int = 0,
    *,
    task_options: Mapping[str, Any] | None = None,
    step_limit: int | None = None,
) -> pd.DataFrame:
    """Plays episodes, and gives a row for each: `episode_return` and `episode_length`.

    task: as for `ebrl.train`; by default the policy's own. Its spaces must fit the policy's.
    greedy: take the likeliest action instead of drawing one.
    seed: fixes the episodes and the draws.
    task_options: on the policy's own task, changes to the options that it was trained with.
    step_limit: replaces the task's.
    """
    if not isinstance(policy, Policy):
        raise ValueError(f"evaluate takes one Policy, such as runs.policies[0], not {policy!r:.80}")
    given = _Arguments.parse({"episodes": episodes, "greedy": greedy, "seed": seed, "step_limit": step_limit})
    policy._require_finite()
    faced = task_for(policy, task, task_options)
    for caution in faced.cautions(policy._compiled.honours_masks, False):
        warnings.warn(caution, stacklevel=2)
    how = Evaluation(episodes=given.episodes, step_limit=given.step_limit or _usual_limit(faced))
    key = stream_key(given.seed, "evaluation actions", -1)
    player = (GreedyPlayer if given.greedy else Player)(policy._compiled.copy(), key)
    tallies = play_episodes(faced, how, player, given.seed, policy._wrappers, policy._compiled.honours_masks)
    rows = [{"episode_return": tally["reward"], "episode_length": tally["steps"]} for tally in tallies]
    return pd.DataFrame(rows).rename_axis("episode")


def task_for(policy: Policy, task: str | Callable[..., Any] | None, options: Mapping[str, Any] | None) -> Task:
    origin = policy.origin
    if task is None:
        made = recorded_task(origin, options)
    else:
        is_own = task_name(task) == origin["task"] != "<lambda>()"
        made = make_task(task, whole_options((origin["task_options"] if is_own else {}) | dict(options or {})))
    interface = made.interface()
    for name, own, other in (
        ("observation", policy.observation_space, interface.observation_space),
        ("action", policy.action_space, interface.action_space),
    ):
        if _form(own) != _form(other):
            raise ValueError(f"the policy's {name} space is {own}, but the task's is {other}")
    return made.for_run(origin["seed"])


def _usual_limit(task: Task) -> int | None:
    limit = None if task.step_limit else task.evaluation().step_limit
    if not (task.episode_metrics() and (limit or task.has_episodes())):
        raise ValueError("this task has no episodes to play")
    return limit


def _form(space: Space) -> Any:
    """A variant may have other bounds on real numbers."""
    if isinstance(space, spaces.Dict):
        return [(key, _form(part)) for key, part in space.spaces.items()]
    if isinstance(space, spaces.Tuple):
        return tuple(map(_form, space.spaces))
    return ("Box", space.shape) if isinstance(space, spaces.Box) else space
