"""The tables of settings and performance. docs/file-formats.md describes their columns."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from ebrl.analysis.statistics import summarise
from ebrl.config.spelling import spelled
from ebrl.policies.policy import Policy, weights_checksum
from ebrl.report.known_values import reference_values
from ebrl.report.results import Results
from ebrl.report.scored_runs import ScoredRuns
from ebrl.storage.writing import write_text

TRIAL_COLUMNS = ["seed", "score", "diverged", "round", "curve_mean"]
SELECTION_COLUMNS = ["settings_tried", "score", "cross_validated_score", "win_share", "diverged_tuning_runs"]


def as_csv(table: pd.DataFrame) -> str:
    return str(table.to_csv(index=False, float_format="%.6g", lineterminator="\n"))


def write_csv(table: pd.DataFrame, path: Path) -> None:
    write_text(path, as_csv(table))


def best_settings(results: Results) -> pd.DataFrame:
    rows = []
    for experiment, algorithm in results.pairs:
        best = results.best(experiment, algorithm)
        selection = [results.spec(experiment, algorithm).score, *map(best.get, SELECTION_COLUMNS)]
        for parameter, value in sorted(best["given"].items()):
            flags = parameter in best["on_edge"], parameter in best["swept"]
            rows.append([experiment, algorithm, parameter, spelled(value), *flags, *selection])
    names = ["experiment", "algorithm", "parameter", "value", "on_grid_edge", "swept", "score_metric"]
    return pd.DataFrame(rows, columns=names + SELECTION_COLUMNS)


def sweep_scores(results: Results) -> pd.DataFrame:
    rows = []
    for experiment, algorithm in results.pairs:
        if results.spec(experiment, algorithm).grid_size > 1:
            swept = results.best(experiment, algorithm)["swept"]
            grid = results.grid(experiment, algorithm)
            for run in results.sweep(experiment, algorithm).itertuples():
                setting = " ".join(f"{name}={spelled(grid[run.setting][name])}" for name in swept)
                rows.append([experiment, algorithm, setting, *(getattr(run, name) for name in TRIAL_COLUMNS)])
    return pd.DataFrame(rows, columns=["experiment", "algorithm", "setting", *TRIAL_COLUMNS])


def finalists(results: Results) -> pd.DataFrame:
    rows = []
    for experiment, algorithm in results.pairs:
        best = results.best(experiment, algorithm)
        configuration = results.spec(experiment, algorithm).configuration
        for place, given in enumerate([best["given"], *best["runners_up"]], start=1):
            rows.append([experiment, algorithm, place, spelled(dict(sorted(given.items()))), configuration])
    return pd.DataFrame(rows, columns=["experiment", "algorithm", "finalist", "settings", "configuration"])


def final_scores(results: Results) -> pd.DataFrame:
    parts = {pair: run_scores(results.scored(*pair), results.policies(*pair)) for pair in results.pairs}
    return pd.concat(parts, names=["experiment", "algorithm"]).reset_index(["experiment", "algorithm"])


def run_scores(scored: ScoredRuns, policies: Sequence[Policy]) -> pd.DataFrame:
    """A row per run. `weights` is a checksum of its final policy's, by which a rerun can tell that it has every bit."""
    runs, weights = scored.runs, list(map(weights_checksum, policies))
    names = {"seed": runs.seeds, "diverged": [seed in runs.diverged for seed in runs.seeds], "weights": weights}
    return pd.DataFrame(names | {metric: scored.final(metric).to_numpy() for metric in runs.curves.metrics})


def final_performance(results: Results) -> pd.DataFrame:
    rows = []
    for experiment, algorithm in results.pairs:
        runs = results.runs(experiment, algorithm)
        best = runs.optimum()
        for metric in runs.curves.metrics:
            values = results.final(experiment, algorithm, metric).dropna().to_numpy()
            counts = {"runs": len(values), "diverged": len(runs.diverged)}
            names = {"experiment": experiment, "task": runs.task, "algorithm": algorithm, "metric": metric}
            if len(values):
                rows.append(names | counts | summarise(values) | {"optimum": best.get(metric)})
    for experiment in results.experiments:
        runs = results.runs(experiment, results.algorithms(experiment)[0])
        for name, played in results.baselines(experiment).items():
            for metric, values in played.items():
                names = {"experiment": experiment, "task": runs.task, "algorithm": name, "metric": metric}
                counts = {"runs": len(values), "diverged": 0}
                rows.append(names | counts | summarise(values.to_numpy()) | {"optimum": runs.optimum().get(metric)})
    columns = "experiment task algorithm metric runs diverged mean sd median ci_low ci_high optimum"
    return pd.DataFrame(rows, columns=columns.split())


TABLES = {
    table.__name__: table
    for table in (best_settings, finalists, sweep_scores, final_scores, final_performance, reference_values)
}
