"""One setting's runs, read as their experiment scores them."""

from typing import NamedTuple

import pandas as pd

from ebrl.pipeline.spec import Spec
from ebrl.training.evaluation import LEARNER_MEASURES
from ebrl.training.record import Record


class ScoredRuns(NamedTuple):
    runs: Record
    spec: Spec

    def curves(self, metric: str, whole: bool = False) -> pd.DataFrame:
        """A row per seed and a column per evaluation, labelled by its step or episode.

        An algorithm that trains for longer than the others is cut at their length, unless `whole`.
        """
        self._require(metric)
        runs, scored = self.runs, self.spec.scored
        rows = pd.DataFrame(runs.curves.where(metric))
        table = rows.pivot(index="seed", columns=scored.unit.removesuffix("s"), values="value").reindex(runs.seeds)
        return table if whole else table.loc[:, table.columns <= scored.length]

    def final(self, metric: str) -> pd.Series:
        """Each run's last evaluation or, for metrics of training episodes, their mean over its last tenth."""
        self._require(metric)
        return pd.Series(self.runs.scores(metric, self.spec.scored.length), pd.Index(self.runs.seeds, name="seed"))

    def _require(self, metric: str) -> None:
        """Runs may lack a known metric: they may have ended no episode, or belong to another family of learners."""
        if (only := self.runs.header["evaluation"].get("only")) not in (None, metric):
            raise ValueError(f"these runs of {self.spec.experiment} measure only {only}, and not {metric!r}")
        task, is_exact = self.spec.scored.definition, self.spec.scored.measurement.exact
        of_task = [*task.episode_metrics(), *filter(None, [task.trait]), *(task.exact_metrics() if is_exact else ())]
        if metric not in (known := {*self.runs.curves.metrics, *of_task, *LEARNER_MEASURES}):
            raise ValueError(f"{self.spec.experiment} has no metric {metric!r} (known: {', '.join(sorted(known))})")
