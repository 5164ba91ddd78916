"""How a claim's comparisons are judged (docs/claims.md).

Each names the range in which the claim puts some quantity. It holds if the quantity's 95% interval, over the finalists
and their runs, lies within that range, and fails if it lies wholly outside. The worst comparison decides a claim.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ebrl.checks.interface import Array
from ebrl.report.statistics import Interval, Statistic, bootstrap_finalists, mean, share

Verdict = Literal["not replicated", "depends on tuning", "inconclusive", "replicated", "cannot be tested"]
WORST_FIRST: tuple[Verdict, ...] = ("not replicated", "depends on tuning", "inconclusive", "replicated")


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

    def interval(self, finalists: slice) -> Interval:
        samples = [sample[..., finalists, :] for sample in self.samples]
        if self.statistic is mean and samples[0].dtype == bool:
            return share(*samples)
        return bootstrap_finalists(self.statistic, samples, self.paired)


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


Comparisons = Iterable[Comparison]


def verdict(interval: Interval, claimed: Range) -> Verdict:
    if claimed.low <= interval.low and interval.high <= claimed.high:
        return "replicated"
    if interval.high < claimed.low or claimed.high < interval.low:
        return "not replicated"
    return "inconclusive"


def combined(of_finalists: Verdict, of_winner: Verdict) -> Verdict:
    """A winner whose own runs cannot decide does not disagree with anything."""
    return of_finalists if of_winner in (of_finalists, "inconclusive") else "depends on tuning"


def judge(comparisons: Comparisons) -> list[Finding]:
    """The first finding decides the claim: it has the worst verdict and, among those, the least room to spare."""
    ranked = []
    for comparison in comparisons:
        claimed, shapes = comparison.claimed, [sample.shape[-2:] for sample in comparison.samples]
        settings, runs = max(count for count, _ in shapes), min(map(math.prod, shapes))
        winner = comparison.interval(slice(1))
        pool = comparison.interval(slice(None)) if settings > 1 else winner
        outcome = combined(verdict(pool, claimed), verdict(winner, claimed))
        finding = Finding(f"{comparison.quantity} is {claimed}.", *pool, runs, outcome, settings, *winner)
        room = min(pool.estimate - claimed.low, claimed.high - pool.estimate)
        ranked.append((WORST_FIRST.index(outcome), -math.inf if math.isnan(room) else room, finding))
    return [finding for *_, finding in sorted(ranked, key=lambda entry: entry[:2])]
