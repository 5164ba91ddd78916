"""A claim, and the list that gathers one work's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ebrl.report.claims.evidence import Evidence
from ebrl.report.claims.verdicts import Comparisons

Criterion = Callable[[Evidence], Comparisons]


class Reading(NamedTuple):
    """Another way to fill in what the source leaves out. It is judged too, and shown in the claim's row."""

    condition: str
    criterion: Criterion


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    text: str
    criterion: Criterion | str  # or why there can be none
    main: bool = False  # the work's conclusion rests on it
    note: str = ""  # what the verdict hangs on
    other_reading: Reading | None = None


@dataclass
class Work:
    key: str
    citation: str
    claims: list[Claim] = field(default_factory=list)

    def add(self, name: str, place: str, text: str, criterion: Criterion | str, **details: Any) -> None:
        self.claims.append(Claim(f"{self.key}_{name}", f"{self.citation}, {place}", text, criterion, **details))

    def claim(self, name: str, place: str, text: str, **details: Any) -> Callable[[Criterion], None]:
        """`add` as a decorator, for a criterion that serves one claim."""
        return lambda criterion: self.add(name, place, text, criterion, **details)
