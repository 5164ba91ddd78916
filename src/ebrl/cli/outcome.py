"""What the commands show: tables, and the learning curves."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from ebrl.analysis.display import plot_runs, summary
from ebrl.analysis.hints import hints, random_level
from ebrl.storage.writing import replacing
from ebrl.tasks.task import Evaluation, Task
from ebrl.training.record import Record


def print_table(table: pd.DataFrame) -> None:
    print(table.to_string(float_format="{:.4g}".format, na_rep=""))


def print_summary(runs: Record, task: Task) -> None:
    faced = task.for_run(runs.seeds[0])
    random = random_level(faced, Evaluation.parse(runs.header["evaluation"]))
    table = summary(runs)
    table.insert(len(table.columns) - 1, "random play", pd.Series(random.means, dtype=float))
    counts = f"{len(runs.seeds)} trained, {len(runs.diverged)} diverged"
    print(f"{runs.algorithm} on {runs.task}, at the last evaluation. Runs: {counts}")
    print_table(table)
    for hint in hints(runs, random):
        print(f"Hint: {hint}")


def plot(runs: Record, path: Path) -> None:
    figure = Figure(figsize=(6, 4), layout="constrained")
    plot_runs(runs, None, figure.add_subplot())
    with replacing(path) as temporary:
        figure.savefig(temporary, dpi=150)
