"""`ebrl train`."""

import inspect
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

import ebrl
from ebrl.cli import options
from ebrl.cli.targets import Overwrite, Targets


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
    checkpoint: Annotated[
        Path | None, typer.Option(help="Save here at each evaluation, and go on from here if the file exists.")
    ] = None,
    start_from: Annotated[
        Path | None, typer.Option(help="A saved policy, or runs, whose weights to start with.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="Writes OUT.ebrl and OUT.png. By default, a free name in runs/.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Train, print the result, and save the runs and a plot.

    Whatever is left out is as in the published run. --set and --task-option can be repeated.
    After Ctrl-C, SIGTERM or an error, the runs are saved as they are, for --resume.
    """
    from ebrl.api.training import prepare
    from ebrl.learners.catalogue import find_algorithm

    changes, of_task = options.pairs_of(settings, "--set"), options.pairs_of(task_options, "--task-option")
    arguments = changes.keys() & inspect.signature(ebrl.train).parameters.keys()
    if arguments and not arguments <= find_algorithm(algorithm).settings.model_fields.keys():
        raise ValueError(f"--set: {min(arguments)} is not a setting of the algorithm; see `ebrl train --help`")
    targets = Targets(out, Path("runs", options.file_stem(task, algorithm)), (".ebrl", ".png"), overwrite)
    if checkpoint and targets.includes(checkpoint):
        raise ValueError(f"--checkpoint: {checkpoint} is where the result goes, so give the checkpoint another name")
    chosen = None if seeds is first_seed is None else range(first_seed or 0, (first_seed or 0) + (seeds or 1))
    training = prepare(
        task, algorithm, changes, seeds=chosen, steps=steps, episodes=episodes, evaluations=evaluations,
        task_options=of_task, resume=resume, checkpoint=checkpoint, start_from=start_from,
    )  # fmt: skip

    rescue_file = targets.while_unfinished(".ebrl")
    try:
        runs = training.run(options.core_count(cores), None, rescue_file)
    except BaseException:
        if checkpoint and Path(checkpoint).expanduser().exists():
            print(f"Stopped. The same command goes on from {checkpoint}", file=sys.stderr)
        elif rescue_file.exists():
            saved = targets.adopt(rescue_file)
            advice = f"To go on, add --resume {shlex.quote(str(saved))}" + (" --overwrite" if out else "")
            print(f"Stopped. Saved the unfinished runs as {saved}. {advice}", file=sys.stderr)
        raise

    with targets.claimed() as (runs_file, plot_file):
        runs.save(runs_file)

        from ebrl.cli.outcome import plot, print_summary

        plot(runs.record, plot_file)
        print_summary(runs.record, training.protocol.definition)
    print(f"Saved {runs_file} and {plot_file}")
