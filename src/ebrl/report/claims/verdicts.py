"""How a claim is judged.

A claim is one or more comparisons. Each names the range in which the claim puts some quantity. A comparison holds
if the quantity's 95% interval lies within that range, fails if it lies wholly outside, and is open otherwise.
A claim is replicated if all of its comparisons hold, and not replicated if any fails.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from ebrl.checks.interface import Array
from ebrl.report.results import Results
from ebrl.report.statistics import Interval, Statistic, bootstrap

Verdict = Literal["not replicated", "inconclusive", "replicated"]
WORST_FIRST: tuple[Verdict, ...] = ("not replicated", "inconclusive", "replicated")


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
    quantity: str
    claimed: Range
    statistic: Statistic
    samples: Sequence[Array]  # runs lie along the last axis of each


class Finding(NamedTuple):
    criterion: str
    estimate: float
    ci_low: float
    ci_high: float
    runs: int
    verdict: Verdict


Comparisons = Iterable[Comparison]
Criterion = Callable[[Results], Comparisons]


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    text: str
    comparisons: Criterion


@dataclass
class Work:
    """Gathers one work's claims, in the order of the table."""

    key: str
    citation: str
    claims: list[Claim] = field(default_factory=list)

    def add(self, name: str, place: str, text: str, criterion: Criterion) -> None:
        self.claims.append(Claim(f"{self.key}_{name}", f"{self.citation}, {place}", text, criterion))

    def claim(self, name: str, place: str, text: str) -> Callable[[Criterion], None]:
        """`add` as a decorator, for a criterion that serves one claim."""
        return partial(self.add, name, place, text)


def verdict(interval: Interval, claimed: Range) -> Verdict:
    if claimed.low <= interval.low and interval.high <= claimed.high:
        return "replicated"
    if interval.high < claimed.low or claimed.high < interval.low:
        return "not replicated"
    return "inconclusive"


def judge(comparisons: Comparisons) -> list[Finding]:
    """The first finding decides the claim: it has the worst verdict and, among those, the least room to spare."""
    ranked = []
    for quantity, claimed, statistic, samples in comparisons:
        interval = bootstrap(statistic, samples)
        runs = min(sample.shape[-1] for sample in samples)
        finding = Finding(f"{quantity}: {claimed}", *interval, runs, verdict(interval, claimed))
        room = min(interval.estimate - claimed.low, claimed.high - interval.estimate)
        ranked.append((WORST_FIRST.index(finding.verdict), -math.inf if math.isnan(room) else room, finding))
    return [finding for *_, finding in sorted(ranked, key=lambda entry: entry[:2])]
