"""Lets the entries of `ebrl.compare` play the same episodes."""

import math
import warnings
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import numpy as np
import pandas as pd
from pydantic import Field

from ebrl.analysis.runs import Runs
from ebrl.api.defaults import TaskSource
from ebrl.api.evaluation import episodes_of, require_wrappers, task_of
from ebrl.config import limits
from ebrl.config.arguments import Seed
from ebrl.config.model import Model, Whole
from ebrl.policies.policy import Policy
from ebrl.spaces.interface import Array
from ebrl.tasks.catalogue import make_task
from ebrl.tasks.task import Evaluation, Task, difference
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.training.playing import Baseline
from ebrl.training.sameness import identity_of

Entry = Runs | Policy | Baseline
EPISODES = 100
METRICS: dict[str, Callable[[pd.DataFrame], pd.Series]] = {
    "episode_return": lambda episodes: episodes.episode_return,
    "episode_length": lambda episodes: episodes.episode_length,
    "termination_rate": lambda episodes: ~episodes.truncated,
    "mean_episode_reward_per_step": lambda episodes: episodes.episode_return / episodes.episode_length,
}


class Rules(Model):
    metric: str | None
    episodes: Annotated[Whole, Field(ge=1, le=limits.LISTED_EPISODES)] | None
    greedy: bool
    seed: Seed
    task_options: dict[str, Any] | None
    across_tasks: bool

    @property
    def asks_for_new_episodes(self) -> bool:
        return self.greedy or self.episodes is not None or self.task_options is not None


def play_all(
    entries: Mapping[str, Entry], task: TaskSource | Mapping[str, TaskSource] | None, metric: str, rules: Rules
) -> dict[str, Array]:
    """Returns each entry's scores: indexed [run, episode] for `Runs`, and [episode] for any other."""
    if metric not in METRICS:
        raise ValueError(f"played episodes have no metric {metric!r} (known: {', '.join(METRICS)})")
    sources = task if isinstance(task, Mapping) else dict.fromkeys(entries, task)
    if unknown := sources.keys() - entries.keys():
        raise ValueError(f"task: there is no entry named {unknown.pop()!r} (known: {', '.join(entries)})")
    tasks = _tasks(entries, sources, rules)
    if not rules.across_tasks:
        _require_one_task(entries, tasks)
    for caution in dict.fromkeys(text for each in tasks.values() for text in each.cautions(is_evaluated_midway=False)):
        warnings.warn(caution, stacklevel=3)

    # All play under the rules by which the first runs were evaluated.
    records = [entry.record for entry in entries.values() if isinstance(entry, Runs)]
    step_limit = records[0].header["evaluation"]["step_limit"] if records else None
    trained = [policies for policies in map(_policies, entries.values()) if policies]
    run_seeds = [policy.origin["seed"] for policy in trained[0]] if trained else [0]

    def play(player: Policy | Baseline, faced: Task) -> Array:
        episodes = episodes_of(player, faced, rules.episodes or EPISODES, rules.greedy, rules.seed, step_limit)
        return np.asarray(METRICS[metric](episodes), float)

    def worst(faced: Task) -> Array:
        unbounded = math.inf if metric in LOWER_IS_BETTER else -math.inf
        value = faced.worst_values(Evaluation(step_limit=step_limit)).get(metric, unbounded)
        return np.full(rules.episodes or EPISODES, value)

    scores = {}
    for name, entry in entries.items():
        faced = tasks[name]
        if isinstance(entry, Runs):
            pairs = zip(entry.seeds, entry.policies, strict=True)
            rows = [worst(faced) if seed in entry.diverged else play(one, faced.for_run(seed)) for seed, one in pairs]
            scores[name] = np.array(rows)
        elif isinstance(entry, Policy):
            scores[name] = play(entry, faced.for_run(entry.origin["seed"]))
        else:  # a task may draw its layout from the run's seed, so a baseline meets that of each run
            scores[name] = np.mean([play(entry, faced.for_run(seed)) for seed in run_seeds], axis=0)
    return scores


def _tasks(entries: Mapping[str, Entry], sources: Mapping[str, TaskSource | None], rules: Rules) -> dict[str, Task]:
    """A baseline that is given no task of its own shares that of the first trained entry."""
    trained = [name for name, entry in entries.items() if _policies(entry)]
    tasks = {}
    for name in trained:
        policy = _policies(entries[name])[0]
        if sources.get(name) is None and policy.origin["task"].endswith("()"):
            raise ValueError(f"a function made the task of {name}, and runs do not hold it: give it again as `task`")
        tasks[name] = task_of(policy, sources.get(name), rules.task_options)
        require_wrappers(policy, tasks[name])
    for name in [name for name in entries if name not in trained]:
        source = sources.get(name)
        if trained and source in (None, sources.get(trained[0])):
            if callable(entries[name]) and _is_normalised(_policies(entries[trained[0]])[0]):
                raise ValueError(
                    f"{name} would be given normalised observations: "
                    "give `task` as a mapping from each entry's name to its task"
                )
            tasks[name] = tasks[trained[0]]
        elif source is None:
            raise ValueError("a baseline has no task of its own: give `task`")
        else:
            tasks[name] = make_task(source, rules.task_options or {})
    return tasks


def _require_one_task(entries: Mapping[str, Entry], tasks: Mapping[str, Task]) -> None:
    advice = "If that is meant, pass across_tasks=True"
    first = next(iter(tasks))
    for name, task in tasks.items():
        if found := difference(task.identity(), tasks[first].identity(), with_preprocessing=False):
            raise ValueError(f"the tasks of {name} and {first} differ in {found}. {advice}")
        entry = entries[name]
        trained_on = identity_of(entry.record.header) if isinstance(entry, Runs) else None
        if found := difference(trained_on or {}, task.identity()):
            raise ValueError(f"{name} was trained on a task that differs from this one in {found}. {advice}")


def _policies(entry: Entry) -> list[Policy]:
    if isinstance(entry, Runs):
        return entry.policies
    return [entry] if isinstance(entry, Policy) else []


def _is_normalised(policy: Policy) -> bool:
    return any(name.startswith("NormalizeObservation") for name in policy._wrappers)
