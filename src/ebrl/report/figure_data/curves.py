"""Each run's curves and final values, with the levels that are known exactly. docs/figures.md describes the rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ebrl.report.behaviour import goes_one_way, locks_up
from ebrl.report.figure_data.job import main
from ebrl.report.known_values import reference_values
from ebrl.report.results import Results
from ebrl.report.scored_runs import ScoredRuns

RATES = ("alpha", "beta")


def curves(
    results: Results, metrics: Sequence[str] = (), seeds: int | None = None, every: int = 1, whole: bool = False
) -> Iterator[pd.DataFrame]:
    metrics = metrics or scored_metrics(results)
    every_scored = [results.scored(*pair) for pair in results.pairs]
    for metric in sorted(metrics):
        if not any(metric in scored.known_metrics for scored in every_scored):
            every_scored[0].require(metric)
    for scored in every_scored:
        own = [metric for metric in metrics if metric in scored.known_metrics]  # several tasks may have one each
        yield points_of(scored, own, seeds, every, whole)
        yield finals_of(scored, own).iloc[:seeds]
    yield setups(results).assign(**dict.fromkeys(metrics, np.nan))  # a column even for a metric that has no value
    yield levels(results, metrics)
    yield baselines(results, metrics)


def scored_metrics(results: Results) -> list[str]:
    return list(dict.fromkeys(results.spec(*pair).score for pair in results.pairs))


def points_of(scored: ScoredRuns, metrics: Sequence[str], seeds: int | None, every: int, whole: bool) -> pd.DataFrame:
    """Returns a row per run and evaluation."""
    columns, spec = {}, scored.spec
    for metric in metrics:
        table = scored.curves(metric, whole).iloc[:seeds]
        kept = table.loc[:, table.columns.isin([*table.columns[:1], *table.columns[::-every]])]
        places = pd.MultiIndex.from_product([kept.index, kept.columns], names=["seed", scored.runs.clock])
        columns[metric] = pd.Series(kept.to_numpy().ravel(), places)
    points = pd.DataFrame(columns).reset_index(drop=not columns)
    return points.assign(series="curve", experiment=spec.experiment, algorithm=spec.algorithm)


def finals(results: Results, pair: tuple[str, str], metrics: Sequence[str] = ()) -> pd.DataFrame:
    """A row per run, with marks for the ways in which it can go wrong."""
    return finals_of(results.scored(*pair), metrics)


def finals_of(scored: ScoredRuns, metrics: Sequence[str]) -> pd.DataFrame:
    runs, spec = scored
    table = pd.DataFrame({metric: scored.final(metric) for metric in metrics}, pd.Index(runs.seeds, name="seed"))
    table["diverged"] = table.index.isin(runs.diverged)
    # A diverged run is scored at the worst value too, but that is another failure.
    if "episode_length" in metrics and not spec.scored.measurement.episodes:
        table["locked"] = locks_up(table.episode_length, spec.scored.definition.step_limit) & ~table.diverged
    if (trait := spec.scored.definition.trait) in metrics:
        table["one_way"] = goes_one_way(table[trait]) & ~table.diverged
    return table.reset_index().assign(series="final", experiment=spec.experiment, algorithm=spec.algorithm)


def setups(results: Results) -> pd.DataFrame:
    rows = []
    for pair in results.pairs:
        runs, spec = results.runs(*pair), results.spec(*pair)
        rates = {name: runs.settings.get(name, np.nan) for name in RATES}
        scored = {"task": runs.task, "metric": spec.score, runs.clock: spec.scored.length}
        rows.append({"experiment": pair[0], "algorithm": pair[1]} | scored | rates)
    table = pd.DataFrame(rows).assign(series="setup", miniature=results.miniature)
    return table.astype(dict.fromkeys(table.columns.intersection(["step", "episode"]), "Int64"))


def levels(results: Results, metrics: Sequence[str]) -> pd.DataFrame:
    """A row for each of an experiment's optimum, best restricted policy and step limit."""
    rows: list[tuple[str, str, Mapping[str, Any]]] = []
    for (experiment, policy), values in reference_values(results).groupby(["experiment", "policy"], sort=False):
        known = dict(zip(values.metric, values.value, strict=True))
        rows.append((policy, experiment, {metric: known.get(metric.removeprefix("exact_")) for metric in metrics}))
    for experiment in results.experiments:
        pair = experiment, results.algorithms(experiment)[0]
        rows.append(("optimum", experiment, results.runs(*pair).optimum()))
        scored = results.spec(*pair).scored
        limit = scored.measurement.step_limit or scored.definition.step_limit
        rows.append(("step limit", experiment, {"episode_length": limit}))
    return pd.DataFrame(
        {"series": series, "experiment": experiment} | shown
        for series, experiment, values in rows
        if (shown := {metric: float(values[metric]) for metric in metrics if values.get(metric) is not None})
    )


def baselines(results: Results, metrics: Sequence[str]) -> pd.DataFrame:
    """Returns a row for each baseline, with its mean over the final runs' seeds."""
    return pd.DataFrame(
        {"series": "baseline", "experiment": experiment, "algorithm": name} | dict(played.filter(metrics).mean())
        for experiment in results.experiments
        for name, played in results.baselines(experiment).items()
    )


if __name__ == "__main__":
    main(curves)
