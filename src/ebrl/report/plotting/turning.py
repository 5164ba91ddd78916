"""The octopus's single runs, with those that always turn the arm one way set apart."""

import pandas as pd

from ebrl.report.plotting.curves import Curves
from ebrl.report.plotting.panels import single_runs
from ebrl.report.plotting.sheet import Sheet
from ebrl.report.plotting.style import Look
from ebrl.report.plotting.summaries import MEDIAN

ONE_WAY_SHARE = 0.95
ONE_WAY, OTHER = Look("run that turns one way", "0.78"), Look("other run", "0.3")


def turns_one_way(counterclockwise_share: pd.Series) -> pd.Series:
    return (counterclockwise_share >= ONE_WAY_SHARE) | (1 - counterclockwise_share >= ONE_WAY_SHARE)


def runs_by_turning(sheet: Sheet, experiment: str, metric: str) -> None:
    trapped: dict[str, int] = {}

    def looks_of(curves: Curves) -> dict[int, Look]:
        shares = sheet.results.final(experiment, curves.algorithm, "counterclockwise_share")
        one_way = turns_one_way(shares[curves.table.index].drop(curves.diverged))
        trapped[curves.look.label] = int(one_way.sum())
        return {seed: ONE_WAY if one_way.get(seed) else OTHER for seed in curves.table.index}

    single_runs(sheet, experiment, metric, MEDIAN, looks_of=looks_of)
    sheet.note(
        f"Light grey marks a run whose final policy turns the base the same way in at least "
        f"{ONE_WAY_SHARE:.0%} of its evaluation episodes."
    )
    counts = ", ".join(f"{label} {count}" for label, count in trapped.items())
    sheet.note(f"Such runs: {counts}." if any(trapped.values()) else "There is no such run here.")
