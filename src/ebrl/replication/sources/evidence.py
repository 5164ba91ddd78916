"""The sources' own runs as evidence, so that a criterion measures them just as it measures ours."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from ebrl.report.claims.evidence import Evidence, Measurable
from ebrl.report.not_run import NotRun

if TYPE_CHECKING:
    import pandas as pd

# The length at which an experiment is scored, where the source's curves are longer or shorter than that.
LENGTHS = {
    "stochastic_1": 20_000,
    "stochastic_2": 20_000,
    "stochastic_3": 20_000,
    "baird_sampled_stated": 500,
    "mountain_car_author_stated": 500,
}
WORST_AND_BEST = {
    "stochastic_1": (0, 5),
    "stochastic_2": (0, 10 / 3),
    "stochastic_3": (0, 10 / 3),
    "gridworld": (-1, -2 / 11),
}
NEAREST_METRIC = {"exact_reward_per_step": "reward_per_step", "mspbe": "mspbe_logged"}
OF_TRAINING_EPISODES = ("mountain_car_author_stated", "acrobot_author_stated")


class SourceRuns(NamedTuple):
    experiment: str
    tables: Mapping[str, "pd.DataFrame"]

    @property
    def length(self) -> int:
        return LENGTHS.get(self.experiment) or max(table.columns[-1] for table in self.tables.values())

    def curves(self, metric: str, whole: bool = False) -> "pd.DataFrame":
        table = self.tables.get(NEAREST_METRIC.get(metric, metric))
        if table is None:
            raise NotRun(f"the source's {metric} in {self.experiment}")
        return table if whole else table.loc[:, : self.length]

    def final(self, metric: str) -> "pd.Series":
        curves = self.curves(metric)
        if curves.columns[-1] < self.length:
            raise NotRun(f"the end of the source's runs in {self.experiment}")
        if self.experiment in OF_TRAINING_EPISODES:
            return curves.loc[:, curves.columns > 0.9 * self.length].mean(axis="columns")
        return curves[self.length]

    def worst_and_best(self, metric: str) -> tuple[float, float]:
        return WORST_AND_BEST[self.experiment]


class SourceEvidence(Evidence):
    """Has one setting of each learner. Where the source shows only a mean, that stands as a single run."""

    def _finalists(self, experiment: str, algorithm: str) -> list[Measurable]:
        from ebrl.replication.sources.tables import source_curves  # it needs pandas, and the Snakefile imports this

        if not (tables := source_curves(experiment, algorithm)):
            raise NotRun(f"the source's {algorithm} in {experiment}")
        return [SourceRuns(experiment, tables)]


SOURCES = SourceEvidence()
