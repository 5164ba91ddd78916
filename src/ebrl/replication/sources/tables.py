"""Reads the sources' curves, under the names of the experiments that repeat them."""

from collections.abc import Mapping
from functools import cache

import pandas as pd

from ebrl.replication.sources import SOURCE_TABLES

# The thesis's logs were made at its stated rates, so the tuned experiments have no counterpart.
EXPERIMENTS = {
    "baird": "baird_sampled_stated",
    "mountain_car": "mountain_car_author_stated",
    "acrobot": "acrobot_author_stated",
}
MEAN_ONLY = 0  # in place of a run's number, where the source shows only the mean


def source_curves(experiment: str, algorithm: str) -> Mapping[str, pd.DataFrame]:
    """Returns a table for each metric that the source gives, with a row per run and a column per evaluation."""
    return _all_curves().get((experiment, algorithm), {})


@cache
def _all_curves() -> dict[tuple[str, str], dict[str, pd.DataFrame]]:
    table = pd.concat(pd.read_csv(file, dtype={"values": str}) for file in SOURCE_TABLES).fillna({"run": MEAN_ONLY})
    found: dict[tuple[str, str], dict[str, pd.DataFrame]] = {}
    for (task, algorithm, metric), rows in table.groupby(["task", "algorithm", "metric"], sort=False):
        values = [pd.Series(text.split(), dtype=float) for text in rows["values"]]
        curves = pd.DataFrame(values).set_axis(pd.Index(rows.run, dtype=int))
        curves.columns = rows["first"].iloc[0] + rows.every.iloc[0] * curves.columns
        # Q-learning's logs on Baird's star end where each run overflowed. We keep the part that all runs have.
        found.setdefault((EXPERIMENTS.get(task, task), algorithm), {})[metric] = curves.dropna(axis="columns")
    return found
