"""`ebrl.tune`."""

import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import pandas as pd
from pydantic import Field

from ebrl.api.defaults import AlgorithmSource, TaskSource, mapping_of, protocol_for, settings_for
from ebrl.api.training import Execution
from ebrl.config import limits
from ebrl.config.arguments import Seed
from ebrl.config.model import Model, Whole
from ebrl.storage.values import to_json
from ebrl.storage.writing import write_text
from ebrl.training.batches import Progress
from ebrl.training.evaluation import LOWER_IS_BETTER
from ebrl.training.keeping import Interruption, Keeper, deferring_signals
from ebrl.training.outcomes import Outcome, Run, Wanted
from ebrl.training.progress import reporting
from ebrl.training.protocol import Protocol
from ebrl.training.record import Record
from ebrl.training.workers import train_on_cores
from ebrl.tuning.entries import checked_score, defining_settings, require_buildable
from ebrl.tuning.race import Result, race_within, results_of, run_race
from ebrl.tuning.spaces import default_space, parse_space, size_of, spread_over

FIRST_SEED = 1000


@dataclass(frozen=True)
class Tuned:
    """What `ebrl.tune` found.

    Attributes:
        settings: the winner, with the settings that were fixed, as keywords for `ebrl.train`.
        score: the name of the metric that chose the winner.
        estimate: the winner's mean of that metric, on seeds that took no part in the choice.
        trials: a row for each run, with its `round`, the number of its `setting`, its `seed`, its `score`, whether it
            `diverged`, whether it was `held_out`, the `error` that ended it if any, and the searched values.
    """

    settings: dict[str, Any]
    score: str
    estimate: float
    trials: pd.DataFrame = field(repr=False)


def tune(
    task: TaskSource,
    algorithm: AlgorithmSource,
    steps: int | None = None,
    budget: int = 64,
    *,
    episodes: int | None = None,
    space: Mapping[str, Any] | None = None,
    score: str | None = None,
    task_options: Mapping[str, Any] | None = None,
    evaluation: Mapping[str, Any] | None = None,
    first_seed: int = FIRST_SEED,
    cores: int = 1,
    progress: Callable[[float], None] | None = None,
    **fixed: Any,
) -> Tuned:
    """Races settings against each other over seeds, and returns the winner with all the trials.

    Args:
        task, algorithm, steps, episodes, task_options, evaluation, cores, progress: as for `ebrl.train`.
        budget: how many runs to train in all.
        space: for each setting to search, a list of values or `{"low": ..., "high": ...}`. By default the rates and
            scales are searched around their defaults.
        score: the metric that picks the winner. By default it is the task's main one.
        first_seed: the first of the seeds, which count up. Train the winner on seeds outside `trials.seed`.
        **fixed: settings that are not searched.

    Raises:
        ValueError: if an argument is wrong, or if `space` holds a setting that defines the score.

    A trial that raises an error ranks last, and the race goes on, unless every trial of a round raises. If that, Ctrl-C
    or SIGTERM ends the race, the exception's attribute `trials` holds the finished trials, and a note on it names a
    file that holds them too.
    """
    protocol = protocol_for(
        task, algorithm, steps=steps, episodes=episodes, evaluations=1, task_options=task_options, evaluation=evaluation
    )
    return Search(protocol, fixed, budget, space, score, first_seed).run(cores, progress)


class _Arguments(Model):
    budget: Annotated[Whole, Field(ge=4, le=limits.SEEDS)]
    first_seed: Annotated[Seed, Field(lt=2**63 - limits.SEEDS)]
    score: str | None


class Search:
    """One call of `tune`: the settings that enter, and the trials so far."""

    def __init__(
        self,
        protocol: Protocol,
        fixed: Mapping[str, Any],
        budget: int,
        space: Mapping[str, Any] | None,
        score: str | None,
        first_seed: int,
    ) -> None:
        given = _Arguments.parse({"budget": budget, "first_seed": first_seed, "score": score})
        self.protocol = protocol.changed(evaluations=1, scored_at=protocol.length)
        self.fixed = dict(fixed)
        defaults = settings_for(self.protocol, fixed)
        self.metric = checked_score(given.score, self.protocol, [defaults], protocol.learner.name)
        usual, defining = defaults._recorded(), defining_settings(self.metric)
        if space is None:
            searched = default_space({name: usual[name] for name in usual.keys() - fixed.keys() - defining})
        else:
            searched = parse_space(mapping_of(space, "space"))
        if not searched or searched.keys() & fixed.keys():
            raise ValueError("give a `space` of settings to search, none of which is also fixed")
        if both := searched.keys() & defining:
            raise ValueError(f"space: {min(both)} defines the score on this task, so its values cannot be compared")

        size = race_within(given.budget, size_of(searched))[1]
        # The defaults enter too, so that tuning loses nothing where they are already good.
        entered = [{name: usual[name] for name in searched}] if space is None and size != size_of(searched) else []
        entered += spread_over(searched, size - len(entered))
        self.entered = list({to_json(each): each for each in entered}.values())
        unsearched = usual if protocol.learner.is_ours else self.fixed  # ours start from their published winners
        self.settings = [self.protocol.settings(unsearched | each, "space") for each in self.entered]
        require_buildable(self.protocol, self.settings)
        self.race = race_within(given.budget, len(self.entered))[0]
        self.seeds = range(given.first_seed, given.first_seed + self.race.all_seeds)
        self._rows: list[dict[str, Any]] = []
        self._round = 0

    def run(self, cores: int, progress: Callable[[float], None] | None, rescue_file: Path | None = None) -> Tuned:
        """Runs the race. Finished trials are kept in `rescue_file` until it has ended."""
        how = Execution.parse({"cores": cores, "progress": progress})
        keeper = Keeper(lambda path: write_trials(self.trials(), path), rescue_file, ".csv")
        total = self.race.runs(len(self.entered))
        try:
            with deferring_signals() as interruption, reporting(how.progress, total, "Tuning") as report:

                def play(entrants: Sequence[int], seeds: Sequence[int]) -> list[list[Result]]:
                    return self._play_round(entrants, seeds, how.cores, report, keeper, interruption)

                finish = run_race(self.race, len(self.entered), self.seeds, play, self.metric in LOWER_IS_BETTER)
        except BaseException as error:
            if self._rows:
                keeper.rescue(error, "trials", self.trials())
            raise
        keeper.finish()

        trials = self.trials()
        errors = trials.error.dropna()
        if len(errors):
            count = f"{len(errors)} of {len(trials)} trials"
            warnings.warn(f"{count} raised an error, and rank last. The first was {errors.iloc[0]}", stacklevel=3)
        winner = self.fixed | self.entered[finish.selection.winner]
        return Tuned(winner, self.metric, finish.selection.cross_validated_score, trials)

    def trials(self) -> pd.DataFrame:
        trials = pd.DataFrame(self._rows).sort_values(["round", "setting", "seed"], ignore_index=True)
        values = pd.DataFrame(self.entered).rename(columns={name: f"{name}_setting" for name in trials})
        return trials.join(values, on="setting")

    def _play_round(
        self,
        entrants: Sequence[int],
        seeds: Sequence[int],
        cores: int,
        report: Progress,
        keeper: Keeper,
        interruption: Interruption,
    ) -> list[list[Result]]:
        self._round += 1
        pairs = [(setting, seed) for setting in entrants for seed in seeds]
        done_before = len(self._rows)
        results: dict[tuple[int, int], Result] = {}
        errors = []

        def pause(done: float) -> None:
            interruption.stop_if_signalled()
            keeper.save_if_due()
            report(done_before + done)

        runs = [Run(self.settings[setting], seed) for setting, seed in pairs]
        wanted = Wanted(policies=False)
        with closing(train_on_cores(self.protocol, runs, wanted, cores, pause, fails_alone=True)) as outcomes:
            for index, outcome in outcomes:
                if result := self._note_trial(pairs[index][0], outcome):
                    results[pairs[index]] = result
                    keeper.note_change()
                if outcome.error:
                    errors.append(outcome.error)
        interruption.raise_if_signalled()
        if len(errors) == len(runs) and self._round <= len(self.race.seeds):
            raise errors[0]  # nothing is left to choose by
        return [[results[setting, seed] for seed in seeds] for setting in entrants]

    def _note_trial(self, setting: int, outcome: Outcome) -> Result | None:
        """Adds a row for the run and returns its result, unless it was stopped before its end."""
        result, error = Result(math.nan, math.nan, diverged=True), None
        if outcome.error:
            error = f"{type(outcome.error).__name__}: {outcome.error}"
        else:
            record = Record.gather(self.protocol, self.settings[setting], [outcome])
            if record.unfinished:
                return None
            [result] = results_of(record, self.metric)
        self._rows.append({
            "round": self._round, "setting": setting, "seed": outcome.seed, "score": result.score,
            "diverged": result.diverged, "held_out": self._round > len(self.race.seeds), "error": error,
        })  # fmt: skip
        return result


def write_trials(trials: pd.DataFrame, path: Path) -> None:
    write_text(path, trials.to_csv(index=False, lineterminator="\n"))
