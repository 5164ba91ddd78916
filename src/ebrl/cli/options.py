"""The arguments that several commands share."""

import os
import re
from pathlib import Path
from typing import Annotated, Any

import typer

TaskName = Annotated[str, typer.Argument(help="A name from `ebrl list`, or a Gymnasium id.")]
AlgorithmName = Annotated[str, typer.Argument(help="A name from `ebrl list`, or a Python file.")]
SavedFile = Annotated[Path, typer.Argument(help="Saved runs, or a saved policy.")]
Steps = Annotated[int | None, typer.Option(min=1, help="The length of a run.")]
Episodes = Annotated[int | None, typer.Option(min=1, help="The length of a run, in episodes.")]
Cores = Annotated[str, typer.Option("--cores", help="How many to use, or all.")]
Sets = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of the algorithm.")]
TaskOptions = Annotated[
    list[str] | None, typer.Option("--task-option", metavar="KEY=VALUE", help="An option of the task.")
]


def core_count(cores: str) -> int:
    if cores == "all":
        # A cluster or `taskset` may allow fewer cores than the machine has. macOS has no such call.
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not (cores.isdecimal() and int(cores)):
        raise ValueError(f"--cores: expected a number from 1 up, or all (got {cores!r})")
    return int(cores)


def file_stem(task: str, algorithm: str) -> str:
    return re.sub(r"[^\w-]+", "_", f"{task}_{Path(algorithm).stem}").lower()


def pairs_of(texts: list[str] | None, flag: str) -> dict[str, Any]:
    """Values are YAML, as in an experiment's file."""
    from ebrl.config.yaml_files import parse_yaml

    pairs: dict[str, Any] = {}
    for text in texts or []:
        key, _, value = (part.strip() for part in text.partition("="))
        if not key or not value:
            raise ValueError(f"{flag}: expected KEY=VALUE, got {text!r}")
        if key in pairs:
            raise ValueError(f"{flag}: {key} is given twice")
        pairs[key] = parse_yaml(value, f"{flag}: cannot read {key}")
    return pairs
