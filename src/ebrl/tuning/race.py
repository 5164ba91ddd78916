"""A race over seeds: many settings on few, then few on many. Runs are never cut short, since a slow starter may win."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from ebrl.config import limits
from ebrl.config.model import Model, NonNegative, Whole
from ebrl.training.record import Record
from ebrl.tuning.selection import Merits, Selection

Several = Annotated[Whole, Field(ge=1, le=limits.SEEDS)]


class Race(Model):
    seeds: tuple[Several, ...] = (2, 2, 8, 20)  # new ones in each round
    keep: tuple[Several, ...] = (24, 8, 4)  # settings that go on after each round but the last
    held_out: Several = 8  # further seeds, on which only the winner runs
    margin: NonNegative = 0  # among settings that end this close to the best, the whole learning curve decides
    finalists: Several = 4  # the winner and its runners-up
    widen: Annotated[Whole, Field(ge=0, le=limits.WIDENINGS)] = (
        0  # how often to step past the edges that the leader is on
    )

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
Beyond = Callable[[int], list[int]]  # the settings one step outside the space, from one on its edge


def results_of(runs: Record, metric: str) -> list[Result]:
    results = []
    for outcome, score in zip(runs.outcomes, runs.scores(metric), strict=True):
        curve = [point.value for point in outcome.points if point.metric == metric]
        results.append(Result(score, sum(curve) / len(curve) if curve else np.nan, outcome.diverged))
    return results


def run_race(
    race: Race, settings: int, seeds: Sequence[int], run: Runner, lower_is_better: bool, beyond: Beyond = lambda _: []
) -> Finish:
    """The held-out seeds take part in no choice, so the winner's mean on them is honest about the whole race."""
    trials: list[Trial] = []
    results: dict[int, list[Result]] = defaultdict(list)

    def play(number: int, entrants: Sequence[int], count: int) -> None:
        first = len(results[entrants[0]])
        fresh = seeds[first : first + count]
        for setting, found in zip(entrants, run(entrants, fresh), strict=True):
            results[setting] += found
            trials.extend(Trial(number, setting, seed, *each) for seed, each in zip(fresh, found, strict=True))

    def leaders(entrants: Sequence[int], count: int) -> list[int]:
        return [entrants[i] for i in rank([results[each] for each in entrants], count, race.margin, lower_is_better)]

    entrants, last_round = list(range(settings)), len(race.seeds)
    for number, (count, keep) in enumerate(zip(race.seeds, (*race.keep, settings), strict=True), start=1):
        play(number, entrants, count)
        entrants = sorted(leaders(entrants, keep))  # ties go to the earlier setting
    for _ in range(race.widen):
        if outside := [each for each in beyond(*leaders(entrants, 1)) if each not in results]:
            play(last_round, outside, sum(race.seeds))
            entrants += outside

    finalists = leaders(entrants, race.finalists)
    winner, merits = finalists[0], _merits([results[each] for each in entrants], lower_is_better)[0]
    play(last_round + 1, [winner], race.held_out)
    held_out = _merits([results[winner][-race.held_out :]], lower_is_better)[0]
    place = entrants.index(winner)
    score, estimate = (float(merits.sign * gains.mean()) for gains in (merits.gains[place], held_out.gains))
    return Finish(Selection(winner, score, estimate, merits.win_share(place)), finalists, trials)


def rank(results: Sequence[Sequence[Result]], count: int, margin: float, lower_is_better: bool) -> list[int]:
    """The places of the best so many. Each has the best whole curve of those that end near the best that is left."""
    at_end, on_the_way = _merits(results, lower_is_better)
    means, failures = at_end.gains.mean(axis=1), at_end.failed.sum(axis=1)
    seeds, rest = np.arange(at_end.gains.shape[1]), np.arange(len(results))
    found: list[int] = []
    while len(rest) and len(found) < count:
        leader = at_end.best(seeds, rest)[0]
        near = rest[(means[rest] > means[leader] - margin) & (failures[rest] <= failures[leader])]
        found.append(int(on_the_way.best(seeds, near)[0] if margin and len(near) else leader))
        rest = rest[rest != found[-1]]
    return found


def _merits(results: Sequence[Sequence[Result]], lower_is_better: bool) -> tuple[Merits, Merits]:
    """By the final scores, and by the whole curves."""
    scores, curve_means, diverged = np.moveaxis(np.array(results, float), -1, 0)
    return Merits(scores, diverged > 0, lower_is_better), Merits(curve_means, diverged > 0, lower_is_better)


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
