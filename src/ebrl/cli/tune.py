"""`ebrl tune`."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from ebrl.cli import options
from ebrl.cli.targets import Overwrite, Targets


def tune(
    task: options.TaskName,
    algorithm: options.AlgorithmName,
    steps: options.Steps = None,
    episodes: options.Episodes = None,
    budget: Annotated[int, typer.Option(help="How many runs to train in all.")] = 64,
    space: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUES", help="To search: a list such as [1, 2], or {low: 1e-4, high: 1e-2}."),
    ] = None,
    score: Annotated[str | None, typer.Option(help="The metric that picks the winner.")] = None,
    settings: options.Sets = None,
    task_options: options.TaskOptions = None,
    cores: options.Cores = "1",
    out: Annotated[
        Path | None, typer.Option(help="Writes OUT.yaml and OUT.csv. By default, a free name in config/experiments/.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Race settings, and save the winner as an experiment, beside a table of all trials.

    --space, --set and --task-option can be repeated.
    """
    from ebrl.api.defaults import protocol_for, settings_for
    from ebrl.api.tuning import FIRST_SEED, Search, write_trials
    from ebrl.cli.outcome import print_table
    from ebrl.config.yaml_files import yaml_text
    from ebrl.pipeline.config import checked_name
    from ebrl.storage.writing import write_text

    fixed, of_task = options.pairs_of(settings, "--set"), options.pairs_of(task_options, "--task-option")
    default = Path("config/experiments", f"tuned_{options.file_stem(task, algorithm)}"[:70])
    targets = Targets(out, default, (".yaml", ".csv"), overwrite)
    protocol = protocol_for(task, algorithm, steps=steps, episodes=episodes, task_options=of_task)
    name = checked_name(protocol.learner.name)
    search = Search(protocol, fixed, budget, options.pairs_of(space, "--space") or None, score, FIRST_SEED)

    rescue_file = targets.while_unfinished(".csv")
    try:
        tuned = search.run(options.core_count(cores), None, rescue_file)
    except BaseException:
        if rescue_file.exists():
            print(f"Stopped. Saved the finished trials as {rescue_file}", file=sys.stderr)
        raise

    winner = settings_for(protocol, tuned.settings)
    # The workflow does not start from the published winners, as `ebrl train` does, so whatever differs is written.
    plain = protocol.settings({})._recorded() if protocol.learner.is_ours else winner._recorded()
    entry: dict[str, Any] = {
        key: [value] if isinstance(value, list) else value
        for key, value in winner._recorded().items()
        if key in tuned.settings or value != plain[key]
    }
    with targets.claimed() as (experiment_file, trials_file):
        learner_file = os.path.relpath(Path(algorithm).expanduser().resolve(), experiment_file.parent.resolve())
        file = {} if protocol.learner.is_ours else {"file": learner_file}
        experiment = {
            "task": protocol.task, "task_options": of_task, protocol.unit: protocol.length,
            "evaluations": protocol.evaluations, "score": tuned.score, "algorithms": {name: file | entry},
        }  # fmt: skip
        write_trials(tuned.trials, trials_file)
        write_text(experiment_file, yaml_text(experiment))

    ranked = tuned.trials[~tuned.trials.held_out]
    finalists = ranked[ranked.setting.isin(ranked.setting[ranked["round"] == ranked["round"].max()])].groupby("setting")
    searched = finalists.first().drop(columns=["round", "seed", "score", "diverged", "held_out", "error"])
    print_table(
        searched.assign(
            score=finalists.score.agg(lambda scores: scores.mean(skipna=False)), diverged=finalists.diverged.sum()
        )
    )
    print("Best:", *(f"{key}={value}" for key, value in tuned.settings.items()))
    print(f"Its {tuned.score} on {tuned.trials.held_out.sum()} seeds that did not choose it: {tuned.estimate:.4g}")
    print(f"Saved {experiment_file} and {trials_file}")
    if experiment_file.parent == default.parent:
        print(f"For final runs: ebrl reproduce --config experiments={experiment_file.stem}")
