"""How a claim's comparisons are judged (docs/claims.md).

Each names the range in which the claim puts some quantity. It holds if the quantity's 95% interval, over the finalists
and their runs, lies within that range, and fails if it lies wholly outside. It depends on tuning where good settings
give opposite answers. The worst comparison decides a claim.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Self

from ebrl.analysis.statistics import Interval, Statistic, bootstrap_finalists, mean, share
from ebrl.spaces.interface import Array

Verdict = Literal["not replicated", "depends on tuning", "inconclusive", "replicated", "cannot be tested"]
WORST_FIRST: tuple[Verdict, ...] = ("not replicated", "depends on tuning", "inconclusive", "replicated")
OPPOSITES: set[Verdict] = {"replicated", "not replicated"}
CAMP = 0.25  # of the finalists. A share, so that adding finalists does not let one odd setting decide


class Range(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        if math.isinf(self.low) or math.isinf(self.high):
            return f"at most {self.high:g}" if math.isinf(self.low) else f"at least {self.low:g}"
        return f"between {self.low:g} and {self.high:g}"


def at_least(bound: float) -> Range:
    return Range(bound, math.inf)


def at_most(bound: float) -> Range:
    return Range(-math.inf, bound)


def within(margin: float, of: float = 0) -> Range:
    """For "alike": the whole interval must fit, so failing to find a difference is not enough."""
    return Range(of - margin, of + margin)


class Comparison(NamedTuple):
    quantity: str  # a sentence's subject
    claimed: Range
    statistic: Statistic
    samples: Sequence[Array]  # each by [..., finalist, run]
    paired: bool = False  # the samples are variants of the same finalists

    def interval(self) -> Interval:
        if self.statistic is mean and self.samples[0].dtype == bool:
            return share(*self.samples)
        return bootstrap_finalists(self.statistic, self.samples, self.paired)

    def at_place(self, place: int) -> Self:
        """Of the finalists in one place, the winners' being 0. A sample with too few starts again from its winner."""
        return self._replace(samples=[sample.take([place], axis=-2, mode="wrap") for sample in self.samples])


class Finding(NamedTuple):
    criterion: str
    estimate: float
    ci_low: float
    ci_high: float
    runs: int
    verdict: Verdict
    settings: int
    winner_estimate: float
    winner_ci_low: float
    winner_ci_high: float
    holds_at: int  # of the settings, each judged alone
    fails_at: int


Comparisons = Iterable[Comparison]


def verdict(interval: Interval, claimed: Range) -> Verdict:
    if claimed.low <= interval.low and interval.high <= claimed.high:
        return "replicated"
    if interval.high < claimed.low or claimed.high < interval.low:
        return "not replicated"
    return "inconclusive"


def combined(of_all: Verdict, of_each: Sequence[Verdict]) -> Verdict:
    """To disagree is to decide the opposite: the winner against all finalists or, if they cannot decide, two camps."""
    camps = {answer for answer in of_each if of_each.count(answer) >= CAMP * len(of_each)}
    answers = camps if of_all == "inconclusive" else {of_all, of_each[0]}
    return "depends on tuning" if answers >= OPPOSITES else of_all


def judge(comparisons: Comparisons) -> list[Finding]:
    """The first finding decides the claim: it has the worst verdict and, among those, the least room to spare."""
    ranked = []
    for comparison in comparisons:
        claimed, shapes = comparison.claimed, [sample.shape[-2:] for sample in comparison.samples]
        settings, runs = max(count for count, _ in shapes), min(map(math.prod, shapes))
        alone = [comparison.at_place(place).interval() for place in range(settings)]
        pool = comparison.interval() if settings > 1 else alone[0]
        of_each = [verdict(interval, claimed) for interval in alone]
        outcome = combined(verdict(pool, claimed), of_each)
        split = of_each.count("replicated"), of_each.count("not replicated")
        finding = Finding(f"{comparison.quantity} is {claimed}.", *pool, runs, outcome, settings, *alone[0], *split)
        room = min(pool.estimate - claimed.low, claimed.high - pool.estimate)
        ranked.append((WORST_FIRST.index(outcome), -math.inf if math.isnan(room) else room, finding))
    return [finding for *_, finding in sorted(ranked, key=lambda entry: entry[:2])]
