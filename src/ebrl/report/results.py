"""The results that one report job may read, as tables."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from ebrl.config.arguments import StrPath
from ebrl.pipeline.baselines import read_baselines
from ebrl.pipeline.result_files import read_best, read_final, read_finalists, read_sweep
from ebrl.pipeline.spec import Given, Spec, Varied
from ebrl.policies.policy import Policy
from ebrl.report.not_run import NotRun
from ebrl.report.scored_runs import ScoredRuns
from ebrl.training.record import Record

BASELINES = "baselines.json"  # lies beside the folders of an experiment's algorithms
FILES_KEPT = 4  # of each kind, in memory: all of a run's finalists together take most of a gigabyte


class Results:
    """Reads result files. A diverged run stays in every table, at its task's worst value or at an infinite one."""

    def __init__(self, paths: Iterable[StrPath]) -> None:
        """Takes a result file of each experiment and algorithm, as `results_of` lists them. The rest lie beside it."""
        folders = list(dict.fromkeys(path.parent for path in map(Path, paths) if path.name != BASELINES))
        if not folders:
            raise ValueError("this run's `experiments` or `algorithms` leave out the results that are needed here")
        specs = [Spec.read(folder / "spec.json") for folder in folders]
        self._specs = {(spec.experiment, spec.algorithm): spec for spec in specs}
        self._folders = dict(zip(self._specs, folders, strict=True))
        self._read_final = lru_cache(FILES_KEPT)(read_final)
        self._read_finalists = lru_cache(FILES_KEPT)(read_finalists)
        self.miniature = any(spec.most_settings for spec in specs)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(self._specs)

    @property
    def experiments(self) -> list[str]:
        return list(dict.fromkeys(experiment for experiment, _ in self._specs))

    def algorithms(self, experiment: str) -> list[str]:
        return [algorithm for name, algorithm in self._specs if name == experiment]

    def spec(self, experiment: str, algorithm: str) -> Spec:
        if (experiment, algorithm) not in self._specs:
            raise NotRun(f"{algorithm} in {experiment}")
        return self._specs[experiment, algorithm]

    def first_spec(self, experiment: str) -> Spec:
        """Returns the spec of the experiment's first algorithm. All share the task, the score and the seeds."""
        return self.spec(experiment, self.algorithms(experiment)[0])

    def variants(self, main: str) -> dict[str, Varied]:
        """Returns the experiments that the `vary` of this one has made, with what each changes."""
        specs = self._specs.values()
        return {spec.experiment: spec.varied for spec in specs if spec.varied and spec.varied.main == main}

    def baselines(self, experiment: str) -> dict[str, pd.DataFrame]:
        """Returns a table for each baseline, with a row per seed and a column per metric."""
        spec = self.first_spec(experiment)
        if not spec.baselines:
            return {}
        played = read_baselines(self._folders[experiment, spec.algorithm].parent / BASELINES)
        return {name: pd.DataFrame(metrics, spec.final_seeds) for name, metrics in played.items()}

    def _file(self, experiment: str, algorithm: str, kind: str) -> tuple[Path, str]:
        spec = self.spec(experiment, algorithm)
        if kind == "sweep" and spec.grid_size == 1:
            raise NotRun(f"a sweep of {algorithm} in {experiment}")
        return self._folders[experiment, algorithm] / f"{kind}.ebrl", spec.digest

    def best(self, experiment: str, algorithm: str) -> dict[str, Any]:
        """Returns the winning setting (`given`), and how it was chosen."""
        return read_best(*self._file(experiment, algorithm, "best"))

    def grid(self, experiment: str, algorithm: str) -> list[Given]:
        """Returns the settings that the sweep tried."""
        return read_sweep(*self._file(experiment, algorithm, "sweep")).settings

    def sweep(self, experiment: str, algorithm: str) -> pd.DataFrame:
        """Returns a row per tuning run: `setting` (its number in `grid`), and the other fields of a `Trial`."""
        found = read_sweep(*self._file(experiment, algorithm, "sweep"))
        settings, seeds = found.rounds.nonzero()
        results = {
            "score": found.scores,
            "diverged": found.diverged,
            "round": found.rounds,
            "curve_mean": found.curve_means,
        }
        columns = {name: values[settings, seeds] for name, values in results.items()}
        return pd.DataFrame({"setting": settings, "seed": [found.seeds[each] for each in seeds]} | columns)

    def runs(self, experiment: str, algorithm: str) -> Record:
        """Returns the final runs, without their policies."""
        return self._read_final(*self._file(experiment, algorithm, "final"))

    def policies(self, experiment: str, algorithm: str) -> list[Policy]:
        return read_final(*self._file(experiment, algorithm, "final"), with_policies=True).policies

    def finalists(self, experiment: str, algorithm: str) -> list[ScoredRuns]:
        """Returns the runs of the winner, and of each runner-up."""
        found = self._read_finalists(*self._file(experiment, algorithm, "finalists"))
        return [ScoredRuns(runs, self.spec(experiment, algorithm)) for runs in found]

    def scored(self, experiment: str, algorithm: str) -> ScoredRuns:
        """Returns the final runs, to be read as their experiment scores them."""
        return ScoredRuns(self.runs(experiment, algorithm), self.spec(experiment, algorithm))

    def curves(self, experiment: str, algorithm: str, metric: str, whole: bool = False) -> pd.DataFrame:
        return self.scored(experiment, algorithm).curves(metric, whole)

    def final(self, experiment: str, algorithm: str, metric: str) -> pd.Series:
        return self.scored(experiment, algorithm).final(metric)
