"""The values, one per run, on which the claims rest: measured on the finalists' runs, or read back from their table."""

from collections.abc import Callable
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from ebrl.report.results import NotRun, Results
from ebrl.report.scored_runs import ScoredRuns
from ebrl.spaces.interface import Array

Measure = Callable[[ScoredRuns], Array | pd.Series]
COLUMNS = ["experiment", "algorithm", "measure", "finalist", "values"]


class Evidence:
    """Claims see only the digits that the table keeps, so that it gives the same verdicts without the runs."""

    def __init__(self, results: Results | None = None) -> None:
        self._results = results
        self._rows: dict[tuple[str, str, str], list[str]] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        evidence = cls()
        for row in pd.read_csv(path, dtype={"values": str}, keep_default_na=False).itertuples():
            key = row.experiment, row.algorithm, row.measure
            evidence._rows.setdefault(key, []).append(row.values)
        return evidence

    def values(self, experiment: str, algorithm: str, name: str, measure: Measure) -> Array:
        """By [finalist, run], the winner first. `name` says what is measured, and must tell it from all else."""
        key = experiment, algorithm, name
        if key not in self._rows:
            if self._results is None:
                raise NotRun(f"{name} of {algorithm} in {experiment}")
            self._rows[key] = [
                " ".join(f"{value:.6g}" for value in measure(each))
                for each in self._results.finalists(experiment, algorithm)
            ]
        return np.array([text.split() for text in self._rows[key]], float)

    def table(self) -> pd.DataFrame:
        rows = [(*key, place, row) for key in sorted(self._rows) for place, row in enumerate(self._rows[key], 1)]
        return pd.DataFrame(rows, columns=COLUMNS)
