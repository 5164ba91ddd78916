"""A claim is one decorated function, whose name is the claim's id. docs/claims.md shows how to add one."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ebrl.report.claims.evidence import Evidence, Reads, StandIns
from ebrl.report.claims.verdicts import Comparison, Comparisons

Criterion = Callable[..., Comparisons]  # takes the evidence, and the keywords of any other reading


class Reading:
    """Another way to fill in what the source leaves out. It is shown in the claim's row, and decides nothing.

    Args:
        condition: The words that introduce its verdict.
        **arguments: The keywords with which the claim's function is called a second time.
    """

    def __init__(self, condition: str, **arguments: Any) -> None:
        self.condition, self.arguments = condition, arguments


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

    def comparisons(self, evidence: Evidence, reading: Reading | None = None) -> list[Comparison]:
        """Returns the comparisons of the main reading, or of another. An untestable claim has none."""
        if isinstance(self.criterion, str):
            return []
        arguments = reading.arguments if reading else {}
        return list(self.criterion(evidence.limited_to(self.reads, self.id), **arguments))


@dataclass
class Topic:
    """Gathers one work's claims about one subject, in the order in which they are declared."""

    citation: str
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
    ) -> Callable[[Criterion], None]:
        """Returns a decorator that declares a claim. The function takes the evidence, and yields comparisons.

        Args:
            place: Where the source makes the claim.
            text: The claim, in our words.
            reads: The algorithms of each experiment that the function reads, under any reading.
            main: Whether the work's conclusion rests on the claim.
            note: What the verdict hangs on.
            other_reading: A second way to judge the claim.
        """

        def declare(criterion: Criterion) -> None:
            source = f"{self.citation}, {place}"
            self.claims.append(Claim(criterion.__name__, source, text, criterion, reads, main, note, other_reading))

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
        for reading in {None, claim.other_reading}:
            if callable(claim.criterion) and not claim.comparisons(StandIns(), reading):
                raise ValueError(f"the claim {claim.id} yields no comparison")
    return claims
