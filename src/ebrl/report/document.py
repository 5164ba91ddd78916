"""What report.pdf says about any experiments. workflow/documents/report.typ lays it out."""

import platform
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.metadata import version
from typing import Any

import pandas as pd

from ebrl.analysis import hints
from ebrl.config.spelling import spelled
from ebrl.pipeline.spec import Spec
from ebrl.plotting.wording import COLUMNS, name_of
from ebrl.report.comparisons import ablation, comparison
from ebrl.report.readable import ablation_cells, comparison_cells, entrant, with_interval
from ebrl.report.results import Results
from ebrl.report.typesetting import table_data
from ebrl.training.evaluation import LOWER_IS_BETTER

PACKAGES = ("ebrl", "gymnasium", "numpy", "scipy")
Figures = Callable[[str, str], Mapping[str, str]]  # draws an experiment's "curves" or its "ablation"


def report_data(results: Results, figure: Figures) -> dict[str, Any]:
    mains = [name for name in results.experiments if not results.first_spec(name).varied]
    versions = [["Python", platform.python_version()], *([name, version(name)] for name in PACKAGES)]
    return {
        "miniature": results.miniature,
        "experiments": [_experiment(results, name, figure) for name in mains],
        "seeds": table_data(_seeds(results, mains)),
        "versions": ", ".join(map(" ".join, versions)),
    }


def _experiment(results: Results, name: str, figure: Figures) -> dict[str, Any]:
    table, variants = comparison(results, name), results.variants(name)
    section: dict[str, Any] = {
        "name": name,
        "findings": list(findings(table)),
        "setup": list(_setup(results, name)),
        "comparison": table_data(comparison_cells(table)),
        "curves": figure(name, "curves"),
        "settings": [_settings(results, name, algorithm) for algorithm in results.algorithms(name)],
        "ablation": None,
        "hints": [hint for each in (name, *variants) for hint in _hints(results, each)],
    }
    if variants:
        changes = ablation(results, name)
        section["findings"] += ablation_findings(changes)
        section["ablation"] = {
            "winners": list(_winners_of_variants(results, name)),
            "table": table_data(ablation_cells(changes)),
            "figure": figure(name, "ablation"),
        }
    return section


def findings(table: pd.DataFrame) -> Iterator[str]:
    """Yields a sentence for each row of a comparison. One row beats another only if the interval leaves out 0."""
    first = table.iloc[0]
    metric = COLUMNS.get(first.metric, first.metric)
    score = with_interval(first.score, first.ci_low, first.ci_high) or "not measured"
    yield f"{metric} of {entrant(first)}, as the {first.statistic} of its runs: {score}."
    for _, row in table.iloc[1:].iterrows():
        pair = f"{entrant(first)} and {entrant(row)}"
        if pd.isna(row.difference_low):
            yield f"There are too few runs to compare {pair}."
        elif row.difference_low <= 0 <= row.difference_high:
            yield f"These runs show no clear difference between {pair}."
        else:
            is_ahead = (row.difference_high < 0) != (first.metric in LOWER_IS_BETTER)
            yield f"{entrant(first)} is {'better' if is_ahead else 'worse'} than {entrant(row)}, by {_gap(row)}."


def ablation_findings(table: pd.DataFrame) -> Iterator[str]:
    """Yields a sentence for each variant whose interval leaves out 0 or whose runs diverged, and counts the others."""
    variants = table[table.varied.notna() & ~table.is_baseline]
    is_clear = (variants.difference_low > 0) | (variants.difference_high < 0)
    for _, row in variants[is_clear].iterrows():
        gains = (row.difference > 0) != (row.metric in LOWER_IS_BETTER)
        yield f"With {row.varied} = {row.value}, {entrant(row)} is {'better' if gains else 'worse'} by {_gap(row)}."
    for _, row in variants[variants.diverged > 0].iterrows():
        yield f"With {row.varied} = {row.value}, {row.diverged} of {row.runs} runs of {entrant(row)} diverged."
    has_interval = variants.difference_low.notna()
    if untested := int((~has_interval).sum()):
        yield f"Variants with too few runs to compare with the main experiment: {untested} of {len(variants)}."
    if unclear := int((has_interval & ~is_clear).sum()):
        yield f"Variants that show no clear difference from the main experiment: {unclear} of {len(variants)}."


def _gap(row: pd.Series) -> str:
    """Returns the size of a difference whose interval leaves out 0."""
    return with_interval(abs(row.difference), *sorted([abs(row.difference_low), abs(row.difference_high)]))


def _setup(results: Results, name: str) -> Iterator[tuple[str, str]]:
    spec = results.first_spec(name)
    protocol, how = spec.scored, spec.scored.measurement
    yield "Task", str(protocol.task)
    if protocol.task_options:
        yield "Task options", _assignments(protocol.task_options)
    yield "Training", f"{protocol.length:,} {protocol.unit} in each of {len(spec.final_seeds):,} runs"
    measured = f"each of {how.episodes:,} episodes" if how.episodes else "each of the training episodes since the last"
    yield "Evaluations", f"{protocol.evaluations:,} in a run, {measured}"
    direction = "lower" if spec.score in LOWER_IS_BETTER else "higher"
    yield "Score", f"{spec.score} {'at the last evaluation' if how.episodes else 'at the end'}; {direction} is better"
    if spec.baselines:
        sources = (name if name == rule.source else f"{name} ({rule.source})" for name, rule in spec.baselines.items())
        yield "Baselines", f"{', '.join(sources)}. They play the episodes of each run's last evaluation."


def _settings(results: Results, name: str, algorithm: str) -> dict[str, Any]:
    spec, best = results.spec(name, algorithm), results.best(name, algorithm)
    grid = results.grid(name, algorithm) if spec.grid_size > 1 else []
    rows = []
    for key, value in best["given"].items():
        tried = _in_order([given[key] for given in grid]) if key in best["swept"] else []
        remark = "at an edge: try beyond it" if key in best["on_edge"] else ""
        rows.append([key, spelled(value), ", ".join(map(spelled, tried)), remark])
    table = pd.DataFrame(rows, columns=["Setting", "Value", "Values tried", "Remark"])
    others = {key: value for key, value in results.runs(name, algorithm).settings.items() if key not in best["given"]}
    return {
        "algorithm": name_of(algorithm),
        "choice": _choice(spec, best),
        "table": table_data(table.loc[:, (table != "").any()]) if rows else None,
        "others": _assignments(others),
    }


def _winners_of_variants(results: Results, main: str) -> Iterator[str]:
    """Yields the tuned settings of each variant that was raced again."""
    for name, varied in results.variants(main).items():
        for algorithm in results.algorithms(name) if varied.is_raced else ():
            best = results.best(name, algorithm)
            tuned = _assignments({key: best["given"][key] for key in best["swept"]}) or "nothing else was tuned"
            yield f"{name_of(algorithm)} with {varied.key} = {spelled(varied.value)}: {tuned}"


def _in_order(values: list[Any]) -> list[Any]:
    distinct = list({spelled(value): value for value in values}.values())
    return sorted(distinct) if all(isinstance(value, int | float) for value in distinct) else distinct


def _choice(spec: Spec, best: Mapping[str, Any]) -> str:
    if spec.grid_size > 1:
        search = "a race" if spec.race else "a full grid search"
        return f"The best of {best['settings_tried']:,} settings in {search}, on seeds that the final runs do not use."
    return "Taken from the experiment that this one is based on, with its changes." if spec.base else "Not tuned."


def _assignments(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={spelled(value)}" for key, value in values.items())


def _hints(results: Results, name: str) -> Iterator[str]:
    spec = results.first_spec(name)
    random = hints.random_level(spec.scored.definition.for_run(spec.final_seeds[0]), spec.scored.measurement)
    for algorithm in results.algorithms(name):
        for hint in hints.hints(results.runs(name, algorithm), random):
            yield f"{name_of(algorithm)} in {name}: {hint}"


def _seeds(results: Results, experiments: Sequence[str]) -> pd.DataFrame:
    rows = []
    for name in experiments:
        for algorithm in results.algorithms(name):
            spec = results.spec(name, algorithm)
            tuning = _ranges(spec.tuning_seeds) if spec.grid_size > 1 else "none"
            rows.append([name, name_of(algorithm), tuning, _ranges(spec.final_seeds), spec.code[:12]])
    return pd.DataFrame(rows, columns=["Experiment", "Algorithm", "Tuning seeds", "Final seeds", "Digest of the code"])


def _ranges(seeds: Sequence[int]) -> str:
    held = set(seeds)
    firsts, lasts = ([seed for seed in sorted(held) if seed + step not in held] for step in (-1, 1))
    return ", ".join(f"{a} to {b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
