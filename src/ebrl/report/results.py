"""The results that one report job may read, as tables."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ebrl.pipeline.result_files import read_best, read_final, read_finalists, read_sweep
from ebrl.pipeline.spec import Given, Spec
from ebrl.policies.policy import Policy
from ebrl.report.not_run import NotRun
from ebrl.report.scored_runs import ScoredRuns
from ebrl.storage.writing import StrPath
from ebrl.training.record import Record


class Results:
    """A diverged run stays in every table, at its task's worst value or at an infinite one."""

    def __init__(self, paths: Iterable[StrPath]) -> None:
        """Takes the files that `results_of` lists in a rule."""
        folders: dict[Path, dict[str, Path]] = {}
        for path in map(Path, paths):
            folders.setdefault(path.parent, {})[path.stem] = path
        if not folders:
            raise ValueError("this run's `experiments` or `algorithms` leave out the results that are needed here")
        specs = [Spec.read(files["spec"]) for files in folders.values()]
        self._specs = {(spec.experiment, spec.algorithm): spec for spec in specs}
        self._files = dict(zip(self._specs, folders.values(), strict=True))
        self._runs: dict[tuple[str, str], Record] = {}
        self._finalists: dict[tuple[str, str], list[ScoredRuns]] = {}
        self.miniature = any(spec.most_settings for spec in specs)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(self._files)

    @property
    def experiments(self) -> list[str]:
        return list(dict.fromkeys(experiment for experiment, _ in self._files))

    def algorithms(self, experiment: str) -> list[str]:
        return [algorithm for name, algorithm in self._files if name == experiment]

    def spec(self, experiment: str, algorithm: str) -> Spec:
        if (experiment, algorithm) not in self._specs:
            raise NotRun(f"{algorithm} in {experiment}")
        return self._specs[experiment, algorithm]

    def _file(self, experiment: str, algorithm: str, kind: str) -> tuple[Path, str]:
        digest = self.spec(experiment, algorithm).digest
        if kind not in self._files[experiment, algorithm]:
            raise NotRun(f"a {kind} of {algorithm} in {experiment}")
        return self._files[experiment, algorithm][kind], digest

    def best(self, experiment: str, algorithm: str) -> dict[str, Any]:
        """The winning setting (`given`), and how it was chosen."""
        return read_best(*self._file(experiment, algorithm, "best"))

    def grid(self, experiment: str, algorithm: str) -> list[Given]:
        """The settings that the sweep tried."""
        return read_sweep(*self._file(experiment, algorithm, "sweep")).settings

    def sweep(self, experiment: str, algorithm: str) -> pd.DataFrame:
        """One row per tuning run: `setting` (its number in `grid`), and the other fields of a `Trial`."""
        found = read_sweep(*self._file(experiment, algorithm, "sweep"))
        settings, seeds = ran = found.rounds.nonzero()
        results = {
            "score": found.scores,
            "diverged": found.diverged,
            "round": found.rounds,
            "curve_mean": found.curve_means,
        }
        columns = {name: values[ran] for name, values in results.items()}
        return pd.DataFrame({"setting": settings, "seed": [found.seeds[each] for each in seeds]} | columns)

    def runs(self, experiment: str, algorithm: str) -> Record:
        """The final runs, without their policies."""
        if (experiment, algorithm) not in self._runs:
            self._runs[experiment, algorithm] = read_final(*self._file(experiment, algorithm, "final"))
        return self._runs[experiment, algorithm]

    def policies(self, experiment: str, algorithm: str) -> list[Policy]:
        return read_final(*self._file(experiment, algorithm, "final"), with_policies=True).policies

    def finalists(self, experiment: str, algorithm: str) -> list[ScoredRuns]:
        """The runs of the winner, and of each runner-up."""
        pair = experiment, algorithm
        if pair not in self._finalists:
            found = read_finalists(*self._file(*pair, "finalists"))
            self._finalists[pair] = [ScoredRuns(runs, self.spec(*pair)) for runs in found]
        return self._finalists[pair]

    def curves(self, experiment: str, algorithm: str, metric: str, whole: bool = False) -> pd.DataFrame:
        return ScoredRuns(self.runs(experiment, algorithm), self.spec(experiment, algorithm)).curves(metric, whole)

    def final(self, experiment: str, algorithm: str, metric: str) -> pd.Series:
        return ScoredRuns(self.runs(experiment, algorithm), self.spec(experiment, algorithm)).final(metric)
