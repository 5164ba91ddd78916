"""What `ebrl train` shows of its runs: a table of the last evaluation, and the learning curves."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from rich.console import Console
from rich.table import Table

from ebrl.report.known_values import known_optimum
from ebrl.storage.writing import replacing
from ebrl.training.runs import Runs


def print_summary(runs: Runs) -> None:
    best = known_optimum(runs)
    table = Table("metric", box=None, pad_edge=False)
    for heading in ("median", "least", "greatest", "optimum"):
        table.add_column(heading, justify="right")
    last = runs.curves.groupby(["metric", "seed"], sort=False).value.last()
    for metric, values in last.groupby("metric", sort=False):
        numbers = (np.median(values), values.min(), values.max(), best.get(metric))
        table.add_row(metric, *("" if number is None else f"{number:.4g}" for number in numbers))
    counts = f"{len(runs.seeds)} trained, {len(runs.diverged)} diverged"
    print(f"{runs.algorithm} on {runs.task}, at the last evaluation. Runs: {counts}")
    Console().print(table)


def plot(runs: Runs, path: Path) -> None:
    best, measured = known_optimum(runs), list(runs.curves.metric.unique())
    # The paper's measure where its optimum is known, and otherwise the first that the task has.
    metric = next(name for name in [*best, "episode_return", *measured] if name in measured)
    unit = "episode" if "episodes" in runs._header else "step"
    curves = runs.curves[runs.curves.metric == metric].pivot(index=unit, columns="seed", values="value")

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.add_subplot(xlabel=f"training {unit}s", ylabel=metric.replace("_", " "))
    axes.plot(curves, color="C0", alpha=0.3, linewidth=0.8)[0].set_label("each run")
    axes.plot(curves.median(axis=1), color="C0", linewidth=2, marker=".", label="median")
    if metric in best:
        axes.axhline(best[metric], color="black", linestyle="--", linewidth=1, label="optimum")
    diverged = f" ({len(runs.diverged)} of {len(runs.seeds)} runs diverged)" if runs.diverged else ""
    axes.set_title(f"{runs.algorithm} on {runs.task}{diverged}", parse_math=False)
    axes.legend()
    with replacing(path) as temporary:
        figure.savefig(temporary, dpi=150)
