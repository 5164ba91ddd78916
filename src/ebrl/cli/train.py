"""`ebrl train`."""

import inspect
import re
from pathlib import Path
from typing import Annotated, Any

import typer

import ebrl
from ebrl.cli.targets import Overwrite, free_names


def train(
    task: Annotated[str, typer.Argument(help="A name from `ebrl list`, or a Gymnasium id.")],
    algorithm: Annotated[str, typer.Argument(help="A name from `ebrl list`, or a Python file.")],
    seeds: Annotated[int, typer.Option(min=1, help="How many runs to train.")] = 1,
    first_seed: Annotated[int, typer.Option(min=0, help="The others follow it.")] = 0,
    steps: Annotated[int | None, typer.Option(min=1, help="The length of a run.")] = None,
    episodes: Annotated[int | None, typer.Option(min=1, help="The length of a run, in episodes.")] = None,
    evaluations: Annotated[int | None, typer.Option(min=1, help="How many in each run.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of the algorithm.")
    ] = None,
    options: Annotated[
        list[str] | None, typer.Option("--task-option", metavar="KEY=VALUE", help="An option of the task.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="Writes OUT.ebrl and OUT.png. By default, a free name in runs/.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Train, print the result, and save the runs and a plot.

    Whatever is left out is as in the published run. --set and --task-option can be repeated.
    """
    from rich.console import Console
    from rich.progress import Progress

    changes, task_options = _pairs(settings, "--set"), _pairs(options, "--task-option")
    for key in sorted(changes.keys() & inspect.signature(ebrl.train).parameters.keys()):
        raise ValueError(f"--set: {key} is not a setting of the algorithm; see `ebrl train --help`")
    name = re.sub(r"[^\w-]+", "_", f"{task}_{Path(algorithm).stem}").lower()
    runs_file, plot_file = free_names(out, Path("runs", name), (".ebrl", ".png"), overwrite)
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)  # fails now, rather than after the training

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        training = bar.add_task("Training", total=1)
        runs = ebrl.train(
            task,
            algorithm,
            seeds=range(first_seed, first_seed + seeds),
            steps=steps,
            episodes=episodes,
            evaluations=evaluations,
            task_options=task_options,
            progress=lambda done: bar.update(training, completed=done),
            **changes,
        )
    # Again, since another command may have taken the name in the meantime.
    if not out:
        runs_file, plot_file = free_names(out, Path("runs", name), (".ebrl", ".png"), overwrite)
    runs.save(runs_file)

    from ebrl.cli.outcome import plot, print_summary

    print_summary(runs)
    plot(runs, plot_file)
    print(f"Saved {runs_file} and {plot_file}")


def _pairs(texts: list[str] | None, flag: str) -> dict[str, Any]:
    """Values are YAML, as in an experiment's file."""
    from ebrl.checks.yaml_files import parse_yaml

    pairs: dict[str, Any] = {}
    for text in texts or []:
        key, _, value = (part.strip() for part in text.partition("="))
        if not key or not value:
            raise ValueError(f"{flag}: expected KEY=VALUE, got {text!r}")
        if key in pairs:
            raise ValueError(f"{flag}: {key} is given twice")
        pairs[key] = parse_yaml(value, f"{flag}: cannot read {key}")
    return pairs
