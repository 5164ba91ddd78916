"""Everything that the article takes from a run's tables, as lists of rows that Typst can read."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ebrl.plotting.data import FigureData
from ebrl.plotting.wording import ALGORITHMS
from ebrl.replication.claims import CLAIMS
from ebrl.replication.glossary import GLOSSARY
from ebrl.replication.lehnert.claims.mountain_car import JUDGED_AT
from ebrl.replication.other_seeds import recorded
from ebrl.replication.overlay import last_values, sampled
from ebrl.replication.stored import read_table
from ebrl.replication.terms import EXACT, LENGTH, MARGIN, REWARD

PAIR = ["experiment", "algorithm"]
PAPER_METRICS = {  # by figure
    "heess_4_1": EXACT,
    "heess_b_2": EXACT,
    "heess_4_2": REWARD,
    "heess_4_3": LENGTH,
    "octopus_cooling": LENGTH,
}


def facts(tables: Path) -> dict[str, Any]:
    """Returns the data of article.typ, without its figures. `tables` is a run's paper_tables/."""
    names = [*PAPER_METRICS, "lehnert_4_2", "lockups"]
    figures = {name: FigureData.read(tables / f"figure_data/{name}.csv", GLOSSARY) for name in names}
    sweeps = read_table(tables, "sweep_scores")
    return {
        "version": version("ebrl"),
        "miniature": any(data.rows("setup").miniature.any() for data in figures.values()),
        "names": ALGORITHMS,
        "declared": [claim.id for claim in CLAIMS],
        "claims": _rows(read_table(tables, "claims").fillna({"cause": "", "note": ""})),
        "readings": _rows(read_table(tables, "claim_comparisons").dropna(subset="other_reading")),
        "searches": {"count": len(sweeps.drop_duplicates(PAIR)), "runs": len(sweeps)},
        "margin": MARGIN,
        "finals": _rows(pd.concat(_finals(figures[name], metric) for name, metric in PAPER_METRICS.items())),
        "performance": _rows(read_table(tables, "final_performance")),
        "levels": _rows(read_table(tables, "reference_values")),
        "errata": _rows(read_table(tables, "errata")),
        "car": _car(figures["lehnert_4_2"]),
        "lockups": _rows(_lockups(figures["lockups"])),
        "second_seeds": _second_seeds(tables),
    }


def _rows(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """JSON has neither NaN nor infinity, so they become null and the largest float."""
    largest = sys.float_info.max
    bounded = table.replace({np.inf: largest, -np.inf: -largest})
    return list(bounded.astype(object).where(table.notna(), None).to_dict("records"))


def _second_seeds(tables: Path) -> dict[str, Any] | None:
    """Returns the outcome of the test on other seeds, if it was made for these very results."""
    outcome = recorded(tables)
    if outcome is None:
        return None
    verdicts = read_table(tables, "other_seeds/side_by_side")[["id", "verdict_b"]]
    return outcome._asdict() | {"verdicts": _rows(verdicts)}


def _finals(data: FigureData, metric: str) -> pd.DataFrame:
    """Returns each learner's final mean over the runs that the verdicts use, and the paper's."""
    ours = data.finals().groupby(PAIR, sort=False)[metric].agg(ours="mean", runs="size")
    theirs = {
        (experiment, algorithm): runs[sampled(metric)].mean()
        for experiment, rows in data.rows("source").groupby("experiment")
        for algorithm, runs in last_values(rows).groupby("algorithm")
    }
    return ours.assign(theirs=[theirs.get(pair) for pair in ours.index]).reset_index()


def _car(data: FigureData) -> dict[str, Any]:
    """Returns how the runs at the thesis's rates end."""
    stated = "mountain_car_author_stated"
    ends = data.finals(stated).groupby("algorithm").agg(locked=("locked", "sum"), runs=("locked", "size"))
    return {"judged_at": JUDGED_AT, "episodes": int(data.setup(stated).episode), "ends": _rows(ends.reset_index())}


def _lockups(data: FigureData) -> pd.DataFrame:
    """Returns the count of locked runs for each algorithm and ratio of the rates, with the smallest ratio first."""
    runs = data.rows("tuning")
    runs = runs.assign(ratio=(runs.alpha / runs.beta).round(6))
    return runs.groupby(["algorithm", "ratio"]).locked.agg(locked="sum", runs="size").reset_index()
