"""The results that one report job may read, as tables."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ebrl.pipeline.result_files import ResultFiles
from ebrl.pipeline.spec import FINAL_SHARE, Spec
from ebrl.policies.policy import Policy
from ebrl.training.evaluation import EPISODE_METRICS
from ebrl.training.runs import Runs


class NotRun(KeyError):
    """The configuration leaves this experiment or algorithm out."""


class Results:
    """A diverged run stays in every table, at its task's worst value or at an infinite one."""

    def __init__(self, manifest: Path) -> None:
        content = json.loads(manifest.read_bytes())
        self.name: str = content["name"]
        self.miniature: bool = content["miniature"]
        self._files: dict[tuple[str, str], ResultFiles] = {}
        for experiment, algorithm, digest in content["specs"]:
            files = ResultFiles(manifest.parents[1] / "experiments" / experiment / algorithm)
            if files.spec.digest != digest:
                raise ValueError(f"{files.folder / 'spec.json'} changed after the workflow started: run it again")
            self._files[experiment, algorithm] = files

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(self._files)

    @property
    def experiments(self) -> list[str]:
        return list(dict.fromkeys(experiment for experiment, _ in self._files))

    def algorithms(self, experiment: str) -> list[str]:
        return [algorithm for name, algorithm in self._files if name == experiment]

    def _of(self, experiment: str, algorithm: str) -> ResultFiles:
        if (experiment, algorithm) not in self._files:
            raise NotRun(f"{algorithm} in {experiment}")
        return self._files[experiment, algorithm]

    def spec(self, experiment: str, algorithm: str) -> Spec:
        return self._of(experiment, algorithm).spec

    def best(self, experiment: str, algorithm: str) -> dict[str, Any]:
        """The winning setting (`given`), and how it was chosen."""
        return self._of(experiment, algorithm).best()

    def sweep(self, experiment: str, algorithm: str) -> pd.DataFrame:
        """One row per tuning run: `setting` (its number), `seed`, `score`, `diverged`, and the setting's values."""
        files = self._of(experiment, algorithm)
        if files.spec.grid_size == 1:
            raise NotRun(f"a sweep of {algorithm} in {experiment}")
        settings, scores, diverged = files.sweep()
        return pd.DataFrame(
            {"setting": i, "seed": seed, "score": scores[i, j], "diverged": diverged[i, j]} | given
            for i, given in enumerate(settings)
            for j, seed in enumerate(files.spec.tuning_seeds)
        )

    def runs(self, experiment: str, algorithm: str) -> Runs:
        """The final runs, without their policies."""
        return _final_runs(self._of(experiment, algorithm))

    def policies(self, experiment: str, algorithm: str) -> list[Policy]:
        return self._of(experiment, algorithm).final(with_policies=True).policies

    def curves(self, experiment: str, algorithm: str, metric: str, whole: bool = False) -> pd.DataFrame:
        """A row per seed and a column per evaluation, labelled by its step or episode.

        An algorithm that trains for longer than the others is cut at their length, unless `whole`.
        """
        runs, scored = self.runs(experiment, algorithm), self.spec(experiment, algorithm).scored
        rows = runs.curves[runs.curves.metric == metric]
        table = rows.pivot(index="seed", columns=scored.unit.removesuffix("s"), values="value").reindex(runs.seeds)
        return table if whole else table.loc[:, table.columns <= scored.length]

    def final(self, experiment: str, algorithm: str, metric: str) -> pd.Series:
        """Each run's last evaluation or, for metrics of training episodes, their mean over its last tenth."""
        curves, spec = self.curves(experiment, algorithm, metric), self.spec(experiment, algorithm)
        if spec.averages_episodes and metric in EPISODE_METRICS:
            last = curves.columns * FINAL_SHARE > spec.scored.length * (FINAL_SHARE - 1)
            return curves.loc[:, last].mean(axis=1)
        return curves.get(spec.scored.length, pd.Series(np.nan, curves.index))


@cache
def _final_runs(files: ResultFiles) -> Runs:
    return files.final()
