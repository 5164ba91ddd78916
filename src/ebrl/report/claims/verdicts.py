"""How a claim's comparisons are judged (docs/claims.md).

Each names the range in which the claim puts some quantity. It holds if the quantity's 95% interval, over the finalists
and their runs, lies within that range, and fails if it lies wholly outside. It depends on tuning where good settings
give opposite answers. The worst comparison decides a claim.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple, Self

from ebrl.analysis.statistics import Interval, Statistic, bootstrap_finalists, mean, pooled, share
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
    """Returns the range for "alike". The whole interval must fit in it, so finding no difference is not enough."""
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
        """Returns the comparison of the finalists in one place, from 0. A sample with too few of them wraps around."""
        return self._replace(samples=[sample.take([place], axis=-2, mode="wrap") for sample in self.samples])

    def as_one_setting(self) -> Self:
        """Returns the comparison of the same runs, with an interval that leaves out the choice of the finalists."""
        return self._replace(samples=[pooled(sample)[..., None, :] for sample in self.samples])


class Finding(NamedTuple):
    """The outcome of one comparison. The defaults are those of a claim that cannot be tested."""

    criterion: str
    estimate: float = math.nan
    ci_low: float = math.nan
    ci_high: float = math.nan
    runs: int = 0
    verdict: Verdict = "cannot be tested"
    settings: int = 0
    winner_estimate: float = math.nan
    winner_ci_low: float = math.nan
    winner_ci_high: float = math.nan
    holds_at: int = 0  # of the settings, each judged alone
    fails_at: int = 0
    source_value: float = math.nan  # the same quantity on the source's own data
    source_ci_low: float = math.nan
    source_ci_high: float = math.nan
    source_verdict: Verdict | None = None


Comparisons = Iterable[Comparison]


def verdict(interval: Interval, claimed: Range) -> Verdict:
    if claimed.low <= interval.low and interval.high <= claimed.high:
        return "replicated"
    if interval.high < claimed.low or claimed.high < interval.low:
        return "not replicated"
    return "inconclusive"


def combined(of_all: Verdict, of_each: Sequence[Verdict]) -> Verdict:
    """Returns the pooled verdict, or `depends on tuning` if the settings disagree.

    They disagree if the winner's verdict is the opposite of the pooled one. If the pooled one is inconclusive, they
    disagree if at least a quarter of them replicate the claim and at least a quarter refute it.
    """
    camps = {answer for answer in of_each if of_each.count(answer) >= CAMP * len(of_each)}
    answers = camps if of_all == "inconclusive" else {of_all, of_each[0]}
    return "depends on tuning" if answers >= OPPOSITES else of_all


def judge(comparisons: Comparisons, of_source: Comparisons = ()) -> list[Finding]:
    """Returns the findings, worst verdict first, and then by the least room to spare. The first decides the claim.

    `of_source` holds the same comparisons on the source's own data, or the first few of them.
    """

    def weakness(judged: tuple[Finding, Range]) -> tuple[int, float]:
        finding, claimed = judged
        room = min(finding.estimate - claimed.low, claimed.high - finding.estimate)
        return WORST_FIRST.index(finding.verdict), -math.inf if math.isnan(room) else room

    judged = [
        (_with_source(_finding(ours), theirs), ours.claimed) for ours, theirs in zip_longest(comparisons, of_source)
    ]
    return [finding for finding, _ in sorted(judged, key=weakness)]


def _with_source(finding: Finding, of_source: Comparison | None) -> Finding:
    if of_source is None:
        return finding
    interval = of_source.interval()
    return finding._replace(
        source_value=interval.estimate,
        source_ci_low=interval.low,
        source_ci_high=interval.high,
        source_verdict=None if math.isnan(interval.low) else verdict(interval, of_source.claimed),
    )


def _finding(comparison: Comparison) -> Finding:
    shapes = [sample.shape[-2:] for sample in comparison.samples]
    settings = max(finalists for finalists, _ in shapes)
    alone = [comparison.at_place(place).interval() for place in range(settings)]
    winner = alone[0]
    pool = comparison.interval() if settings > 1 else winner
    of_each = [verdict(interval, comparison.claimed) for interval in alone]
    return Finding(
        criterion=f"{comparison.quantity} is {comparison.claimed}.",
        estimate=pool.estimate,
        ci_low=pool.low,
        ci_high=pool.high,
        runs=min(map(math.prod, shapes)),
        verdict=combined(verdict(pool, comparison.claimed), of_each),
        settings=settings,
        winner_estimate=winner.estimate,
        winner_ci_low=winner.low,
        winner_ci_high=winner.high,
        holds_at=of_each.count("replicated"),
        fails_at=of_each.count("not replicated"),
    )
