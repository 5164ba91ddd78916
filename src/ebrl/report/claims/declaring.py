"""A claim is one decorated function, whose name is the claim's id. docs/claims.md shows how to add one."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ebrl.report.claims.evidence import Evidence, Reads, StandIns
from ebrl.report.claims.verdicts import Comparison, Comparisons
from ebrl.report.not_run import NotRun

Criterion = Callable[..., Comparisons]  # takes the evidence, and the keywords of any other reading


class Reading:
    """Another way to fill in what the source leaves out. It is shown in the claim's row, and decides nothing.

    Args:
        condition: The words that introduce its verdict.
        cause: What differs. It is given as the cause if this reading replicates the claim and the main one does not.
        **arguments: The keywords with which the claim's function is called a second time.
    """

    def __init__(self, condition: str, *, cause: str = "", **arguments: Any) -> None:
        self.condition, self.cause, self.arguments = condition, cause, arguments


class Explanation(NamedTuple):
    """Why a claim might fail. It is given as the cause only if every comparison of its test holds."""

    cause: str
    test: Callable[[Evidence], Comparisons]


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    text: str
    criterion: Criterion | str  # or the reason why there can be none
    reads: Reads = field(default_factory=dict)
    main: bool = False
    note: str = ""
    other_reading: Reading | None = None
    source_data: Evidence = field(default_factory=Evidence)
    source_reading: Reading | None = None
    derived_cause: str = ""
    explanations: Sequence[Explanation] = ()

    def comparisons(self, evidence: Evidence, reading: Reading | None = None) -> list[Comparison]:
        """Returns the comparisons of the main reading, or of another. An untestable claim has none."""
        return list(self._yielded(evidence, reading))

    def tests_of(self, explanation: Explanation, evidence: Evidence) -> list[Comparison]:
        """Returns the comparisons that would show an explanation to be right."""
        return list(explanation.test(evidence.limited_to(self.reads, self.id)))

    def source_comparisons(self) -> list[Comparison]:
        """Returns the comparisons on the source's own data, up to the first that those cannot serve."""
        served = []
        with suppress(NotRun):
            for comparison in self._yielded(self.source_data, self.source_reading):
                if any(sample.size == 1 and sample.dtype == bool for sample in comparison.samples):
                    break  # a mean does not tell what share of the runs passed some mark
                served.append(comparison)
        return served

    def _yielded(self, evidence: Evidence, reading: Reading | None) -> Comparisons:
        if isinstance(self.criterion, str):
            return []
        arguments = reading.arguments if reading else {}
        return self.criterion(evidence.limited_to(self.reads, self.id), **arguments)


@dataclass
class Topic:
    """Gathers one work's claims about one subject, in the order in which they are declared."""

    citation: str
    source_data: Evidence = field(default_factory=Evidence)  # the work's own runs, if we have any
    claims: list[Claim] = field(default_factory=list)

    def claim(
        self,
        place: str,
        text: str,
        *,
        reads: Reads,
        main: bool = False,
        note: str = "",
        other_reading: Reading | None = None,
        source_reading: Reading | None = None,
        derived_cause: str = "",
        explanations: Sequence[Explanation] = (),
    ) -> Callable[[Criterion], None]:
        """Returns a decorator that declares a claim. The function takes the evidence, and yields comparisons.

        Args:
            place: Where the source makes the claim.
            text: The claim, in our words.
            reads: The algorithms of each experiment that the function reads, under any reading.
            main: Whether the work's conclusion rests on the claim.
            note: What the verdict hangs on.
            other_reading: A second way to judge the claim.
            source_reading: How the source's own data are measured, where that differs from how ours are.
            derived_cause: Why the claim need not replicate, where a derivation shows it whatever our runs give.
            explanations: Causes that our runs have to show. They are tested if the claim is not replicated.
        """

        def declare(criterion: Criterion) -> None:
            claim = Claim(
                id=criterion.__name__,
                source=f"{self.citation}, {place}",
                text=text,
                criterion=criterion,
                reads=reads,
                main=main,
                note=note,
                other_reading=other_reading,
                source_data=self.source_data,
                source_reading=source_reading,
                derived_cause=derived_cause,
                explanations=explanations,
            )
            self.claims.append(claim)

        return declare

    def untestable(self, place: str, text: str) -> Callable[[Callable[[], str]], None]:
        """Returns a decorator that declares a claim which no run could decide. The function returns the reason."""

        def declare(reason: Callable[[], str]) -> None:
            self.claims.append(Claim(reason.__name__, f"{self.citation}, {place}", text, reason()))

        return declare


def gathered(*topics: Topic) -> list[Claim]:
    """Returns the topics' claims, having tried each on stand-in values, so that a slip shows before any training.

    Raises:
        ValueError: Two claims share an id, or one compares nothing, or reads what it has not declared.
    """
    claims = [claim for topic in topics for claim in topic.claims]
    if repeated := [name for name, count in Counter(claim.id for claim in claims).items() if count > 1]:
        raise ValueError(f"two claims are named {repeated[0]}")
    for claim in claims:
        if any(isinstance(algorithms, str) for algorithms in claim.reads.values()):
            raise ValueError(f"the claim {claim.id} must declare a list of algorithms for each experiment")
        for reading in {None, claim.other_reading, claim.source_reading}:
            if callable(claim.criterion) and not claim.comparisons(StandIns(), reading):
                raise ValueError(f"the claim {claim.id} yields no comparison")
        if not all(claim.tests_of(each, StandIns()) for each in claim.explanations):
            raise ValueError(f"an explanation of the claim {claim.id} yields no comparison")
    return claims
