"""`ebrl.tune`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

import pandas as pd
from pydantic import Field

from ebrl.api.training import Cores, resolve
from ebrl.config import limits
from ebrl.config.model import Model, Whole
from ebrl.learners.python.learner import Learner
from ebrl.storage.values import to_json
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.training.outcomes import Run, Wanted
from ebrl.training.progress import reporting
from ebrl.training.protocol import Seed
from ebrl.training.record import Record
from ebrl.training.workers import in_order, train_on_cores
from ebrl.tuning.entries import checked_score
from ebrl.tuning.race import Result, race_within, results_of, run_race
from ebrl.tuning.spaces import default_space, parse_space, size_of, spread_over


class _Arguments(Model):
    budget: Annotated[Whole, Field(ge=4, le=limits.SEEDS)]
    first_seed: Seed
    cores: Cores


@dataclass(frozen=True)
class Tuned:
    settings: dict[str, Any]  # for ebrl.train
    score: str  # the metric
    estimate: float  # the winner's mean on seeds that did not choose it
    trials: pd.DataFrame = field(repr=False)  # a row per run


def tune(
    task: str | Callable[..., Any],
    algorithm: str | type[Learner],
    steps: int | None = None,
    budget: int = 64,
    *,
    episodes: int | None = None,
    space: Mapping[str, Any] | None = None,
    score: str | None = None,
    task_options: Mapping[str, Any] | None = None,
    evaluation: Mapping[str, Any] | None = None,
    first_seed: int = 1000,
    cores: int = 1,
    progress: Callable[[float], None] | None = None,
    **fixed: Any,
) -> Tuned:
    """Races settings against each other over seeds, in at most `budget` runs.

    space: for each setting to search, a list of values or `{"low": ..., "high": ...}`.
    score: the metric that picks the winner.
    first_seed: the others follow it. Train the winner on seeds outside `trials.seed`.
    fixed: settings that are not searched. The other arguments are as for `ebrl.train`.
    """
    given = _Arguments.parse({"budget": budget, "first_seed": first_seed, "cores": cores})
    protocol, defaults = resolve(task, algorithm, steps, episodes, 1, task_options, evaluation, fixed)
    protocol, usual = protocol.changed(scored_at=protocol.length), defaults._recorded()
    searched = parse_space(space) if space is not None else default_space({n: usual[n] for n in usual.keys() - fixed})
    if not searched or searched.keys() & fixed.keys():
        raise ValueError("give a `space` of settings to search, none of which is also fixed")
    size = race_within(given.budget, size_of(searched))[1]
    # The defaults enter too, so that tuning loses nothing where they are already good.
    entered = [{name: usual[name] for name in searched}] if space is None and size != size_of(searched) else []
    entered += spread_over(searched, size - len(entered))
    entered = list({to_json(each): each for each in entered}.values())
    unsearched = usual if protocol.learner.is_ours else fixed  # ours start from their published winners
    settings = [protocol.settings(unsearched | each, "space") for each in entered]
    race = race_within(given.budget, len(entered))[0]
    metric = checked_score(score, protocol, settings)

    with reporting(progress, race.runs(len(entered)), "Tuning") as report:
        finished = 0

        def run(entrants: Sequence[int], seeds: Sequence[int]) -> list[list[Result]]:
            nonlocal finished
            runs, before = [Run(settings[each], seed) for each in entrants for seed in seeds], finished
            outcomes = in_order(
                train_on_cores(protocol, runs, Wanted(policies=False), given.cores, lambda n: report(before + n))
            )
            finished += len(runs)
            starts = range(0, len(runs), len(seeds))
            return [
                results_of(Record.gather(protocol, runs[i].settings, outcomes[i : i + len(seeds)]), metric)
                for i in starts
            ]

        seeds = range(given.first_seed, given.first_seed + race.all_seeds)
        finish = run_race(race, len(entered), seeds, run, metric in LOWER_IS_BETTER)

    trials = pd.DataFrame(finish.trials).drop(columns="curve_mean")
    trials = trials.assign(held_out=trials["round"] > len(race.seeds))
    values = pd.DataFrame(entered).rename(columns={name: f"{name}_setting" for name in trials})
    trials = trials.join(values, on="setting")
    return Tuned(fixed | entered[finish.selection.winner], metric, finish.selection.cross_validated_score, trials)
