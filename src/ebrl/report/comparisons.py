"""Tables that compare final scores: an experiment's algorithms and baselines, or the values of an ablation."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ebrl.analysis.differences import difference_of_means, difference_of_medians
from ebrl.analysis.statistics import UNKNOWN
from ebrl.config.spelling import spelled
from ebrl.pipeline.spec import Varied
from ebrl.pipeline.variants import OPTION_PREFIX
from ebrl.report.results import Results
from ebrl.spaces.interface import Array


def comparison(results: Results, experiment: str) -> pd.DataFrame:
    """Returns a row for each algorithm and baseline, with its difference from the first algorithm."""
    rows = _entrants(results, experiment)
    return _with_intervals(rows, [None] + [0] * (len(rows) - 1))


def ablation(results: Results, main: str) -> pd.DataFrame:
    """Returns a row for each algorithm and baseline of an experiment and its variants.

    `varied` and `value` say what a variant changes, and `main_value` what the main experiment has there. A row's
    difference is from the same algorithm or baseline in the main experiment.
    """
    rows = _entrants(results, main)
    places = {row["algorithm"]: place for place, row in enumerate(rows)}
    references: list[int | None] = [None] * len(rows)
    for experiment, varied in results.variants(main).items():
        for row in _entrants(results, experiment):
            usual = _main_value(results, varied, row["algorithm"])
            rows.append(row | {"varied": varied.key, "value": _label(varied.value), "main_value": usual})
            references.append(places[row["algorithm"]])
    table = _with_intervals(rows, references)
    first = ["experiment", "algorithm", "varied", "value", "main_value"]
    table = table.reindex(columns=[*first, *table.columns.difference(first, sort=False)])
    return table.astype(dict.fromkeys(first, "string"))


def _entrants(results: Results, experiment: str) -> list[dict[str, Any]]:
    rows, metric = [], results.first_spec(experiment).score
    for algorithm in results.algorithms(experiment):
        diverged = len(results.runs(experiment, algorithm).diverged)
        scores = results.final(experiment, algorithm, metric)
        rows.append({"algorithm": algorithm, "is_baseline": False, "diverged": diverged, "scores": scores})
    for name, played in results.baselines(experiment).items():
        rows.append({"algorithm": name, "is_baseline": True, "diverged": 0, "scores": played[metric]})
    return [{"experiment": experiment, "metric": metric} | row for row in rows]


def _with_intervals(rows: list[dict[str, Any]], references: Iterable[int | None]) -> pd.DataFrame:
    """Replaces each row's scores by their mean or, if any score of the table is infinite, by their median."""
    samples: list[Array] = [row["scores"].dropna().to_numpy() for row in rows]
    is_finite = all(np.isfinite(scores).all() for scores in samples)
    statistic, difference = ("mean", difference_of_means) if is_finite else ("median", difference_of_medians)
    numbers = []
    for row, scores, reference in zip(rows, samples, references, strict=True):
        # The difference from a sample of zeros is the statistic itself, with its usual interval.
        own = difference(scores, np.zeros(len(scores))) if len(scores) else UNKNOWN
        gap = UNKNOWN
        if reference is not None and len(scores) and len(samples[reference]):
            if row["is_baseline"] and is_finite:  # it played the very episodes of each run, so the seeds pair up
                paired = (row["scores"] - rows[reference]["scores"]).dropna().to_numpy()
                gap = difference(paired, np.zeros(len(paired)))
            else:
                gap = difference(scores, samples[reference])
        numbers.append([len(scores), statistic, *own, *gap])
    columns = ["runs", "statistic", "score", "ci_low", "ci_high", "difference", "difference_low", "difference_high"]
    return pd.DataFrame(rows).drop(columns="scores").join(pd.DataFrame(numbers, columns=columns))


def _label(value: Any) -> str:
    return f"{value['times']} times" if isinstance(value, dict) and "times" in value else spelled(value)


def _main_value(results: Results, varied: Varied, algorithm: str) -> str | None:
    """Returns None for an option that a user's environment leaves at its default, which we cannot know."""
    spec = results.first_spec(varied.main)
    if varied.kind == "setting":
        values = results.runs(varied.main, algorithm).settings
    elif varied.kind == "length":
        values = {spec.scored.unit: spec.scored.length}
    else:
        values = results.runs(varied.main, spec.algorithm).task_options
    key = varied.key.removeprefix(OPTION_PREFIX)
    return spelled(values[key]) if key in values else None
