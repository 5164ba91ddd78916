"""`ebrl train`."""

import inspect
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

import ebrl
from ebrl.cli import options
from ebrl.cli.targets import Overwrite, Targets

INTERRUPTED = 130


def train(
    task: options.TaskName,
    algorithm: options.AlgorithmName,
    seeds: Annotated[int | None, typer.Option(min=1, help="How many runs to train. By default, one.")] = None,
    first_seed: Annotated[int | None, typer.Option(min=0, help="The others follow it. By default, 0.")] = None,
    steps: options.Steps = None,
    episodes: options.Episodes = None,
    evaluations: Annotated[int | None, typer.Option(min=1, help="How many in each run.")] = None,
    settings: options.Sets = None,
    task_options: options.TaskOptions = None,
    cores: options.Cores = "1",
    resume: Annotated[Path | None, typer.Option(help="Saved runs to go on from, to the new total length.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="Writes OUT.ebrl and OUT.png. By default, a free name in runs/.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Train, print the result, and save the runs and a plot.

    Whatever is left out is as in the published run. --set and --task-option can be repeated.
    Ctrl-C saves the runs as they are, for --resume.
    """
    from ebrl.api.training import train_with
    from ebrl.learners.catalogue import find_algorithm

    changes, of_task = options.pairs_of(settings, "--set"), options.pairs_of(task_options, "--task-option")
    own_names = find_algorithm(algorithm).settings.model_fields if changes else {}
    for key in sorted(changes.keys() & {*inspect.signature(ebrl.train).parameters, "cores", "resume"} - {*own_names}):
        raise ValueError(f"--set: {key} is not a setting of the algorithm; see `ebrl train --help`")
    targets = Targets(out, Path("runs", options.file_stem(task, algorithm)), (".ebrl", ".png"), overwrite)
    chosen = None if seeds is first_seed is None else range(first_seed or 0, (first_seed or 0) + (seeds or 1))

    with _noting_interruption() as is_interrupted:
        runs = train_with(
            task, algorithm, changes, chosen, options.core_count(cores), resume and ebrl.load(resume),
            stop=is_interrupted, steps=steps, episodes=episodes, evaluations=evaluations, task_options=of_task,
        )  # fmt: skip
    with targets.claimed() as (runs_file, plot_file):
        runs.save(runs_file)
        if is_interrupted():
            reason = runs.record.outcomes[0].not_kept
            advice = f"It cannot be resumed: {reason}" if reason else f"To go on, add --resume {runs_file}"
            print(f"Interrupted. Saved {runs_file}. {advice}", file=sys.stderr)
            raise typer.Exit(INTERRUPTED)

        from ebrl.cli.outcome import plot, print_summary

        plot(runs.record, plot_file)
        print_summary(runs.record, task)
    print(f"Saved {runs_file} and {plot_file}")


@contextmanager
def _noting_interruption() -> Iterator[Callable[[], bool]]:
    """The first Ctrl-C lets the step or evaluation under way end. A second one acts as usual."""
    noted, usual = threading.Event(), signal.getsignal(signal.SIGINT)

    def note(*_: object) -> None:
        noted.set()
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, note)
    try:
        yield noted.is_set
    finally:
        signal.signal(signal.SIGINT, usual)
