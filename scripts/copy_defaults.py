"""`make defaults`: copies the experiments' lengths and winners to where `ebrl.train` reads them.

The winners are the published ones. Each folder of tables that is given, such as results/pilot/paper_tables, replaces
those that it has.
"""

import csv
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from ebrl.pipeline.experiments import find_experiment_files, load_experiments
from ebrl.tasks.catalogue import TASKS

ROOT = Path(__file__).parents[1]
HEADER = "# The experiments' lengths and winning settings. Written by `make defaults`; the workflow never reads it.\n"
LENGTHS = {"steps", "episodes", "evaluations"}


def winners_in(table: Path) -> dict[str, dict[str, dict[str, Any]]]:
    """Settings, by experiment and algorithm."""
    winners: dict[str, dict[str, dict[str, Any]]] = {}
    with table.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            setting = winners.setdefault(row["experiment"], {}).setdefault(row["algorithm"], {})
            setting[row["parameter"]] = YAML(typ="safe").load(row["value"])
    return winners


def published_defaults(root: Path = ROOT, newer: Sequence[Path] = ()) -> dict[str, Any]:
    """From the experiment that is named after each task. Those of `eppo`, with their own lengths, are `eppo_<task>`."""
    experiments = load_experiments(find_experiment_files([root / "config/experiments"]), {})
    lengths = {name: each.model_dump(include=LENGTHS, exclude_none=True) for name, each in experiments.items()}
    winners = {}
    for tables in (root / "paper_tables", *newer):
        for table in (*tables.glob("best_settings.csv"), *tables.glob("extra/best_settings.csv")):
            winners |= winners_in(table)
    defaults = {task: lengths[task] | {"winners": winners.get(task, {})} for task in TASKS if task in experiments}
    for task, entry in defaults.items():
        if (ours := f"eppo_{task}") in winners:
            entry["winners"] |= winners[ours]
            entry["lengths"] = dict.fromkeys(winners[ours], lengths[ours])
    return defaults


if __name__ == "__main__":
    yaml = YAML(typ="safe", pure=True)
    yaml.width = 120
    with (ROOT / "src/ebrl/defaults.yaml").open("w", encoding="utf-8") as file:
        file.write(HEADER)
        yaml.dump(published_defaults(newer=[Path(folder) for folder in sys.argv[1:]]), file)
