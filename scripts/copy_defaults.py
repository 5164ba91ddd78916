"""`make defaults`: copies the published lengths and winners to where `ebrl.train` reads them."""

import csv
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from ebrl.pipeline.experiments import find_experiment_files, load_experiments
from ebrl.tasks.catalogue import TASKS

ROOT = Path(__file__).parents[1]
HEADER = (
    "# The published run's lengths and winning settings. Written by `make defaults`; the workflow never reads it.\n"
)
LENGTHS = {"steps", "episodes", "evaluations"}


def winners_in(table: Path) -> dict[str, dict[str, dict[str, Any]]]:
    """Settings, by experiment and algorithm."""
    winners: dict[str, dict[str, dict[str, Any]]] = {}
    with table.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            setting = winners.setdefault(row["experiment"], {}).setdefault(row["algorithm"], {})
            setting[row["parameter"]] = YAML(typ="safe").load(row["value"])
    return winners


def published_defaults(root: Path = ROOT) -> dict[str, Any]:
    """From the experiment that is named after each task. Those of `eppo`, with their own lengths, are `eppo_<task>`."""
    experiments = load_experiments(find_experiment_files([root / "config/experiments"]), {})
    lengths = {name: each.model_dump(include=LENGTHS, exclude_none=True) for name, each in experiments.items()}
    tables = root / "paper_tables"
    winners = winners_in(tables / "best_settings.csv") | winners_in(tables / "extra/best_settings.csv")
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
        yaml.dump(published_defaults(), file)
