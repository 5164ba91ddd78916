"""The results that one report job may read, as tables."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from ebrl.pipeline.result_files import read_best, read_final, read_sweep
from ebrl.pipeline.spec import Given, Spec
from ebrl.policies.policy import Policy
from ebrl.storage.writing import StrPath
from ebrl.training.evaluation import LEARNER_MEASURES, PROJECTED_ERRORS
from ebrl.training.runs import Runs


class NotRun(KeyError):
    """The configuration leaves this experiment or algorithm out."""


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
        self._runs: dict[tuple[str, str], Runs] = {}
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
        """One row per tuning run: `setting` (its number in `grid`), `seed`, `score`, `diverged` and `round`."""
        settings, seeds, scores, diverged, rounds, _ = read_sweep(*self._file(experiment, algorithm, "sweep"))
        return pd.DataFrame(
            {"setting": i, "seed": seed, "score": scores[i, j], "diverged": diverged[i, j], "round": rounds[i, j]}
            for i in range(len(settings))
            for j, seed in enumerate(seeds)
            if rounds[i, j]
        )

    def runs(self, experiment: str, algorithm: str) -> Runs:
        """The final runs, without their policies."""
        if (experiment, algorithm) not in self._runs:
            self._runs[experiment, algorithm] = read_final(*self._file(experiment, algorithm, "final"))
        return self._runs[experiment, algorithm]

    def policies(self, experiment: str, algorithm: str) -> list[Policy]:
        return read_final(*self._file(experiment, algorithm, "final"), with_policies=True).policies

    def curves(self, experiment: str, algorithm: str, metric: str, whole: bool = False) -> pd.DataFrame:
        """A row per seed and a column per evaluation, labelled by its step or episode.

        An algorithm that trains for longer than the others is cut at their length, unless `whole`.
        """
        runs, scored = self.runs(experiment, algorithm), self.spec(experiment, algorithm).scored
        rows = runs.curves[runs.curves.metric == metric]
        if rows.empty and metric not in (known := self._possible_metrics(experiment, algorithm)):
            raise ValueError(f"{experiment} has no metric {metric!r} (known: {', '.join(sorted(known))})")
        table = rows.pivot(index="seed", columns=scored.unit.removesuffix("s"), values="value").reindex(runs.seeds)
        return table if whole else table.loc[:, table.columns <= scored.length]

    def final(self, experiment: str, algorithm: str, metric: str) -> pd.Series:
        """Each run's last evaluation or, for metrics of training episodes, their mean over its last tenth."""
        seeds, length = self.curves(experiment, algorithm, metric).index, self.spec(experiment, algorithm).scored.length
        return pd.Series(self.runs(experiment, algorithm)._scores(metric, length), seeds)

    def _possible_metrics(self, experiment: str, algorithm: str) -> set[str]:
        """Runs may lack some of them: they may have ended no episode, or belong to another family of learners."""
        task = self.spec(experiment, algorithm).scored.definition
        of_task = [*task.episode_metrics(), *filter(None, [task.trait]), *(PROJECTED_ERRORS if task.tables() else ())]
        return {*self.runs(experiment, algorithm).curves.metric, *of_task, *LEARNER_MEASURES}
