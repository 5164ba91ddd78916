"""A figure's CSV, as its script sees it. docs/figures.md describes the columns."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

import pandas as pd

from ebrl.plotting.glossary import EMPTY, Glossary
from ebrl.plotting.wording import ALGORITHMS

TEXT = ("series", "experiment", "algorithm", "task", "metric", "varied", "value", "main_value")


class FigureData:
    def __init__(self, table: pd.DataFrame, glossary: Glossary = EMPTY) -> None:
        self.table, self.glossary = table, glossary

    @classmethod
    def read(cls, path: Path, glossary: Glossary = EMPTY) -> Self:
        """Reads a figure's CSV. Names stay text, even "007" and "NA"."""
        text = dict.fromkeys([*TEXT, *glossary.text_columns], str)
        return cls(pd.read_csv(path, dtype=text, keep_default_na=False, na_values=[""], low_memory=False), glossary)

    @property
    def experiments(self) -> list[str]:
        return list(self.table.experiment.dropna().unique())

    def algorithms(self, *experiments: str) -> list[str]:
        return list(self.rows("setup", *experiments).algorithm.unique())

    def rows(self, series: str, *experiments: str, algorithms: Iterable[str] = ()) -> pd.DataFrame:
        """Returns the rows of one series, of all experiments and algorithms unless some are named."""
        algorithms, present = list(algorithms), list(self.table.algorithm.dropna().unique())
        require("experiment", experiments, self.experiments)
        # A run of some algorithms only may lack one of ours, but a figure needs at least one that it names.
        some = set(algorithms) & set(present)
        require("algorithm", [name for name in algorithms if not (some and name in ALGORITHMS)], present)
        chosen = self.table[self.table.series == series]
        if experiments:
            chosen = chosen[chosen.experiment.isin(experiments)]
        return (chosen[chosen.algorithm.isin(algorithms)] if algorithms else chosen).infer_objects()

    def finals(self, *experiments: str, algorithms: Iterable[str] = ()) -> pd.DataFrame:
        """Returns a row per run: its final values, and whether it `diverged`."""
        return self.rows("final", *experiments, algorithms=algorithms)

    def curves(self, *experiments: str, algorithms: Iterable[str] = ()) -> pd.DataFrame:
        """Returns a row per run and evaluation, with the run's marks, such as `diverged`."""
        run = ["experiment", "algorithm", "seed"]
        marks = self.finals().set_index(run).select_dtypes(bool)
        curves = self.rows("curve", *experiments, algorithms=algorithms)
        return curves.drop(columns=marks.columns).join(marks, on=run)

    def setup(self, experiment: str) -> pd.Series:
        """Returns what its algorithms share: the `task`, the scored `metric`, and the scored `step` or `episode`."""
        return self.rows("setup", experiment).iloc[0]

    def clock(self, experiment: str) -> str:
        """Returns the column that says how long its runs have trained."""
        return "step" if pd.notna(self.setup(experiment).get("step")) else "episode"


def require(kind: str, names: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for name in names:
        if name not in known:
            raise ValueError(f"the figure's data has no {kind} {name!r}, only {', '.join(known)}")
