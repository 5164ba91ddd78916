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
        self.require(metric)
        runs, scored = self.runs, self.spec.scored
        rows = pd.DataFrame(runs.curves.where(metric))
        table = rows.pivot(index="seed", columns=runs.clock, values="value").reindex(runs.seeds)
        return table if whole else table.loc[:, table.columns <= scored.length]

    def final(self, metric: str) -> pd.Series:
        """Each run's last evaluation or, for metrics of training episodes, their mean over its last tenth."""
        self.require(metric)
        return pd.Series(self.runs.scores(metric, self.spec.scored.length), pd.Index(self.runs.seeds, name="seed"))

    @property
    def known_metrics(self) -> set[str]:
        """What may be asked for. Runs may still lack one: they may have ended no episode, or be of another family."""
        if only := self.runs.header["evaluation"].get("only"):
            return {only}
        task, is_exact = self.spec.scored.definition, self.spec.scored.measurement.exact
        of_task = [*task.episode_metrics(), *filter(None, [task.trait]), *(task.exact_metrics() if is_exact else ())]
        return {*self.runs.curves.metrics, *of_task, *LEARNER_MEASURES}

    def require(self, metric: str) -> None:
        if metric in self.known_metrics:
            return
        if only := self.runs.header["evaluation"].get("only"):
            raise ValueError(f"these runs of {self.spec.experiment} measure only {only}, and not {metric!r}")
        known = ", ".join(sorted(self.known_metrics))
        raise ValueError(f"{self.spec.experiment} has no metric {metric!r} (known: {known})")
