"""Keeps the output folder to what the present configuration makes, and keeps the user's own files safe in it."""

import json
import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from ebrl.pipeline.plan import INTERMEDIATE, OUTPUTS, RESULTS, Plan
from ebrl.pipeline.receipts import Ledger
from ebrl.storage.values import to_json
from ebrl.storage.writing import write_text


def protect_users_files(plan: Plan, outputs: Iterable[str]) -> None:
    """A folder is the workflow's own if it holds the Snakefile, or the config.json of an earlier run."""
    record = plan.work / "config.json"
    with suppress(OSError, ValueError, AttributeError):
        if plan.out == plan.home or json.loads(record.read_bytes()).keys() == {"config", "experiments"}:
            return
    if existing := list(filter(os.path.lexists, (str(record), *outputs))):
        advice = "move it, or choose another `out`"
        raise ValueError(f"{existing[0]} is not from an earlier run, and would be replaced: {advice}")


def prepare(plan: Plan, ledger: Ledger, products: Collection[str], is_whole_run: bool) -> None:
    """Records the configuration, and removes what killed jobs and earlier configurations have left.

    Args:
        products: The files that this run's targets need.
        is_whole_run: Whether those are all that the configuration makes.
    """
    experiments = {name: experiment.model_dump() for name, experiment in plan.experiments.items()}
    text = to_json({"config": plan.config.model_dump(), "experiments": experiments}, indent=1)
    record = plan.work / "config.json"
    # The published files are under version control, so a run of a few targets leaves the others alone.
    is_new_subset = plan.out != Path() and record.exists() and record.read_bytes() != text.encode()
    if is_whole_run or is_new_subset:
        for name in set(ledger.untouched_outputs()).difference(products):
            if os.path.isfile(name):
                os.unlink(name)
    write_text(record, text)
    for folder in (RESULTS, *(plan.out / name for name in (*OUTPUTS, *INTERMEDIATE))):
        for file in folder.rglob(".*.[0-9]*.partial*"):
            file.unlink(missing_ok=True)
