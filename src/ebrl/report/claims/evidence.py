"""The values, one per run, on which the claims rest: measured on the finalists' runs, or read back from their table.

The Snakefile imports this module on every start, so it leaves pandas alone.
"""

import copy
import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, Self

import numpy as np

from ebrl.report.not_run import NotRun
from ebrl.spaces.interface import Array

if TYPE_CHECKING:
    import pandas as pd

    from ebrl.report.results import Results
    from ebrl.report.scored_runs import ScoredRuns


class Measurable(Protocol):
    """One setting's runs, which are either ours or a source's. The methods are those of `ScoredRuns`."""

    @property
    def length(self) -> int: ...

    def curves(self, metric: str, whole: bool = False) -> "pd.DataFrame": ...

    def final(self, metric: str) -> "pd.Series": ...

    def worst_and_best(self, metric: str) -> tuple[float, float]: ...


class OurRuns(NamedTuple):
    scored: "ScoredRuns"

    @property
    def length(self) -> int:
        return self.scored.spec.scored.length

    def curves(self, metric: str, whole: bool = False) -> "pd.DataFrame":
        return self.scored.curves(metric, whole)

    def final(self, metric: str) -> "pd.Series":
        return self.scored.final(metric)

    def worst_and_best(self, metric: str) -> tuple[float, float]:
        protocol = self.scored.spec.scored
        return protocol.definition.worst_values(protocol.measurement)[metric], self.scored.runs.optimum()[metric]


Measure = Callable[[Measurable], Iterable[float]]  # gives a value for each run
Reads = Mapping[str, Sequence[str]]  # the algorithms of each experiment
COLUMNS = ["experiment", "algorithm", "measure", "finalist", "values"]


class Evidence:
    """Measures runs, and keeps the values as the text of claim_runs.csv.

    Claims see only the digits of that text, so the table alone gives the same verdicts as the runs.
    """

    def __init__(self, results: "Results | None" = None) -> None:
        self._results = results
        self._texts: dict[tuple[str, str, str], list[str]] = {}
        self._declared: tuple[str, Reads] | None = None

    @classmethod
    def read(cls, path: Path) -> Self:
        """Returns the evidence that a claim_runs.csv holds."""
        evidence = cls()
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                key = row["experiment"], row["algorithm"], row["measure"]
                evidence._texts.setdefault(key, []).append(row["values"])
        return evidence

    def limited_to(self, reads: Reads, claim: str) -> Self:
        """Returns a view of the same values, which refuses whatever the claim has not declared."""
        view = copy.copy(self)
        view._declared = claim, reads
        return view

    def values(self, experiment: str, algorithm: str, name: str, measure: Measure) -> Array:
        """Returns a measure's values by [finalist, run], the winner first.

        Args:
            experiment: The experiment whose runs are measured.
            algorithm: The algorithm whose runs are measured.
            name: What is measured. Values are kept under this name, so two measures must not share one.
            measure: A function from one finalist's runs to a value for each run.

        Raises:
            ValueError: The claim has not declared that it reads these runs.
            NotRun: The configuration leaves these runs out.
        """
        if self._declared:
            claim, reads = self._declared
            if algorithm not in reads.get(experiment, ()):
                raise ValueError(f"the claim {claim} reads {algorithm!r} in {experiment!r}, but declares only {reads}")
        return self._measured(experiment, algorithm, name, measure)

    def _measured(self, experiment: str, algorithm: str, name: str, measure: Measure) -> Array:
        key = experiment, algorithm, name
        if key not in self._texts:
            finalists = self._finalists(experiment, algorithm)
            self._texts[key] = [" ".join(f"{value:.6g}" for value in measure(runs)) for runs in finalists]
        return np.array([text.split() for text in self._texts[key]], float)

    def _finalists(self, experiment: str, algorithm: str) -> list[Measurable]:
        if self._results is None:
            raise NotRun(f"{algorithm} in {experiment}")
        return [OurRuns(runs) for runs in self._results.finalists(experiment, algorithm)]

    def rows(self) -> list[tuple[str, str, str, int, str]]:
        """Returns all that has been measured, in the order of `COLUMNS`."""
        return [(*key, place, text) for key in sorted(self._texts) for place, text in enumerate(self._texts[key], 1)]


class StandIns(Evidence):
    """Answers every question with ones, so that a claim can show what it reads before anything has run."""

    def _measured(self, experiment: str, algorithm: str, name: str, measure: Measure) -> Array:
        return np.ones((4, 20))
