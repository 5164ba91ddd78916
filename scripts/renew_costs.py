"""Renews workflow/costs.yaml from the times of the last run: `python scripts/renew_costs.py [CONFIGFILE ...]`.

Run it in that run's folder. The run should have started with an empty `results/`, on an otherwise idle machine.
"""

import base64
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from ruamel.yaml import YAML

from ebrl.pipeline.plan import OUTPUTS, Plan, load_plan
from ebrl.pipeline.work import OTHER, TRAINING, Costs, training_steps

COSTS = Path("workflow/costs.yaml")
RECORDS = Path(".snakemake/metadata")  # Snakemake's record of each output, under its name in base 64


def timed_outputs(plan: Plan, costs: Costs) -> Iterator[dict[str, Any]]:
    """Yields the core seconds of the job that made each of this run's outputs, and what it trained."""
    pairs = {plan.file(*pair, name): pair for pair in plan.pairs for name in TRAINING}
    folders = [plan.work / "experiments", *(plan.out / name for name in OUTPUTS)]
    for file in filter(Path.is_file, RECORDS.glob("*")):
        record, output = json.loads(file.read_bytes()), Path(base64.urlsafe_b64decode(file.name).decode())
        if not (record.get("starttime") and any(map(output.is_relative_to, folders))):
            continue
        threads = re.search(r" --cores (\d+)", record["shellcmd"] or "")
        seconds = (record["endtime"] - record["starttime"]) * (int(threads[1]) if threads else 1)
        row = {"suffix": output.suffix if output.suffix in costs.output_seconds else OTHER, "seconds": seconds}
        if pair := pairs.get(str(output)):
            spec = plan.specs[pair]
            steps = training_steps(output.name, spec, costs)
            row |= {"task": spec.protocol["task"], "algorithm": spec.algorithm, "steps": steps}
        yield row


def measured_costs(outputs: pd.DataFrame, costs: Costs) -> dict[str, "pd.Series[float]"]:
    """A task's cost comes from the algorithms without an entry, and an algorithm's from the time that is left."""
    overheads = outputs[outputs.steps.isna()].groupby("suffix").seconds.median()
    training = outputs[outputs.steps > 0]
    training = training.assign(microseconds=1e6 * (training.seconds - overheads[".ebrl"]).clip(lower=0))
    has_entry = training.algorithm.isin(costs.algorithm_microseconds)
    by_task = training[~has_entry].groupby("task")[["microseconds", "steps"]].sum()
    steps = by_task.microseconds / by_task.steps
    rest = training[has_entry].assign(left=lambda each: each.microseconds - each.steps * each.task.map(steps).fillna(0))
    by_algorithm = rest.groupby("algorithm")[["left", "steps"]].sum()
    added = by_algorithm.left / by_algorithm.steps
    return {"output_seconds": overheads, "step_microseconds": steps, "algorithm_microseconds": added}


def renew(*config_files: str) -> None:
    yaml, plan = YAML(), load_plan(Path(), list(map(Path, config_files)))
    yaml.width = 120
    tables = yaml.load(COSTS)
    costs = Costs.parse(tables, str(COSTS))
    outputs = pd.DataFrame(timed_outputs(plan, costs))
    if "steps" not in outputs:
        sys.exit("Error: this folder has no record of a finished run with that configuration")
    for name, measured in measured_costs(outputs, costs).items():
        for key, value in measured[measured > 0].items():
            tables[name][key] = float(f"{value:.2g}")
    yaml.dump(tables, COSTS)


if __name__ == "__main__":
    renew(*sys.argv[1:])
