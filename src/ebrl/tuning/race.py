"""A race over seeds: many settings on few, then few on many. Runs are never cut short, since a slow starter may win."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from ebrl.checks import limits
from ebrl.checks.model import Model, NonNegative, Whole
from ebrl.training.runs import Runs
from ebrl.tuning.selection import Merits, Selection

Several = Annotated[Whole, Field(ge=1, le=limits.SEEDS)]


class Race(Model):
    seeds: tuple[Several, ...] = (2, 2, 8, 20)  # new ones in each round
    keep: tuple[Several, ...] = (24, 8, 4)  # settings that go on after each round but the last
    held_out: Several = 8  # further seeds, on which only the winner runs
    margin: NonNegative = 0  # among finalists this close to the best, the whole learning curve decides

    @model_validator(mode="after")
    def _check(self) -> Self:
        if len(self.keep) != len(self.seeds) - 1 or any(later > earlier for earlier, later in pairwise(self.keep)):
            raise ValueError("keep needs one entry fewer than seeds, and cannot rise")
        limits.require_at_most(limits.SEEDS, self.all_seeds, "seeds in a race")
        return self

    @property
    def all_seeds(self) -> int:
        return sum(self.seeds) + self.held_out

    def runs(self, settings: int) -> int:
        entrants = (min(settings, count) for count in (settings, *self.keep))
        return sum(count * seeds for count, seeds in zip(entrants, self.seeds, strict=True)) + self.held_out


class Result(NamedTuple):
    """Of one run."""

    score: float
    curve_mean: float
    diverged: bool


class Trial(NamedTuple):
    round: int  # from 1; the held-out runs come last
    setting: int
    seed: int
    score: float
    curve_mean: float
    diverged: bool


class Finish(NamedTuple):
    selection: Selection
    finalists: list[int]  # the winner first
    trials: list[Trial]


Runner = Callable[[Sequence[int], Sequence[int]], list[list[Result]]]  # from settings and seeds, by setting and seed


def results_of(runs: Runs, metric: str) -> list[Result]:
    results = []
    for outcome, score in zip(runs._outcomes, runs._scores(metric), strict=True):
        curve = [point.value for point in outcome.points if point.metric == metric]
        results.append(Result(score, sum(curve) / len(curve) if curve else np.nan, outcome.diverged))
    return results


def run_race(race: Race, settings: int, seeds: Sequence[int], run: Runner, lower_is_better: bool) -> Finish:
    """The held-out seeds take part in no choice, so the winner's mean on them is honest about the whole race."""
    trials: list[Trial] = []
    results: dict[int, list[Result]] = {setting: [] for setting in range(settings)}

    def play(number: int, entrants: Sequence[int], count: int) -> None:
        first = len(results[entrants[0]])
        fresh = seeds[first : first + count]
        for setting, found in zip(entrants, run(entrants, fresh), strict=True):
            results[setting] += found
            trials.extend(Trial(number, setting, seed, *each) for seed, each in zip(fresh, found, strict=True))

    entrants = list(results)
    for number, (count, keep) in enumerate(zip(race.seeds, (*race.keep, settings), strict=True), start=1):
        entrants.sort()  # ties go to the earlier setting
        play(number, entrants, count)
        scores, curve_means, diverged = np.moveaxis(np.array([results[each] for each in entrants], float), -1, 0)
        merits = Merits(scores, diverged > 0, lower_is_better)
        places, last = merits.leaders(keep), entrants
        entrants = [last[place] for place in places]

    place = _break_near_ties(merits, Merits(curve_means, diverged > 0, lower_is_better), places, race.margin)
    winner = last[place]
    play(len(race.seeds) + 1, [winner], race.held_out)
    held_out = np.array([[each.score for each in results[winner][-race.held_out :]]])
    estimate = merits.sign * Merits(held_out, np.isnan(held_out), lower_is_better).gains.mean()
    selection = Selection(
        winner, float(merits.sign * merits.gains[place].mean()), float(estimate), merits.win_share(place)
    )
    return Finish(selection, sorted(entrants, key=lambda setting: setting != winner), trials)


def _break_near_ties(at_end: Merits, on_the_way: Merits, places: Sequence[int], margin: float) -> int:
    means, failures, leader = at_end.gains.mean(axis=1), at_end.failed.sum(axis=1), places[0]
    near = [place for place in places if means[place] > means[leader] - margin and failures[place] <= failures[leader]]
    return int(on_the_way.best(np.arange(on_the_way.gains.shape[1]), np.array(near or [leader]))[0])


def race_within(budget: int, most_settings: int | None) -> tuple[Race, int]:
    """Three rounds that each keep a third, and the number of settings that enter. An eighth of the runs is held out."""
    held_out = max(1, budget // 8)
    left = budget - held_out
    settings = min(most_settings or left, max(2, 3 * left // 7))
    entrants = [min(settings, max(2, settings // 3**number)) for number in range(3)]
    seeds = []
    for number, count in enumerate(entrants):
        if left >= count:
            seeds.append(max(1, left // (len(entrants) - number) // count))
            left -= seeds[-1] * count
    return Race(seeds=tuple(seeds), keep=tuple(entrants[1 : len(seeds)]), held_out=held_out + left), settings
