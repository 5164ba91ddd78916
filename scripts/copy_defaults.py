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


def published_defaults() -> dict[str, Any]:
    experiments = load_experiments(find_experiment_files([ROOT / "config/experiments"]), {})
    lengths = {"steps", "episodes", "evaluations"}
    published = [task for task in TASKS if task in experiments]
    defaults = {task: experiments[task].model_dump(include=lengths, exclude_none=True) for task in published}
    with (ROOT / "paper_tables/best_settings.csv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table):
            if row["experiment"] in defaults:
                winners = defaults[row["experiment"]].setdefault("winners", {})
                winners.setdefault(row["algorithm"], {})[row["parameter"]] = YAML(typ="safe").load(row["value"])
    return defaults


if __name__ == "__main__":
    yaml = YAML(typ="safe", pure=True)
    yaml.width = 120
    with (ROOT / "src/ebrl/defaults.yaml").open("w", encoding="utf-8") as file:
        file.write(HEADER)
        yaml.dump(published_defaults(), file)
