"""`ebrl evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

import ebrl
from ebrl.cli import options
from ebrl.cli.play import policies_in
from ebrl.cli.targets import Overwrite, Targets


def evaluate(
    file: options.SavedFile,
    episodes: Annotated[int, typer.Option(min=1, help="How many each policy plays.")] = 100,
    greedy: Annotated[bool, typer.Option("--greedy", help="Take the likeliest action.")] = False,
    seed: Annotated[int, typer.Option(min=0, help="Fixes the episodes.")] = 0,
    task: Annotated[str | None, typer.Option(help="Another task than the policy's own.")] = None,
    task_options: options.TaskOptions = None,
    out: Annotated[Path | None, typer.Option(help="Writes a row per episode to this CSV file.")] = None,
    overwrite: Overwrite = False,
) -> None:
    """Play saved policies, and print each one's mean return and length, and how many episodes were cut."""
    import pandas as pd

    from ebrl.cli.outcome import print_table
    from ebrl.storage.writing import write_text

    changes = options.pairs_of(task_options, "--task-option")
    saved = ebrl.load(file)
    targets = out and Targets(out, out, [".csv"], overwrite)
    diverged, unfinished = (saved.diverged, saved.unfinished) if isinstance(saved, ebrl.Runs) else ([], [])
    played = {
        policy.origin["seed"]: ebrl.evaluate(policy, task, episodes, greedy, seed, task_options=changes)
        for policy in policies_in(saved)
        if policy.origin["seed"] not in diverged
    }
    if not played:
        raise ValueError("all these runs diverged")
    rows = pd.concat(played, names=["run"])
    columns = {"episode_return": ["mean", "sem"], "episode_length": ["mean", "sem"], "truncated": ["sum"]}
    print_table(rows.groupby("run", sort=False).agg(columns))
    print(f"{episodes} episodes of each run; sem is the mean's standard error. Diverged, and left out: {len(diverged)}")
    if unfinished:
        print(f"The training of these seeds is unfinished: {', '.join(map(str, unfinished))}")
    if targets:
        with targets.claimed() as [target]:
            write_text(target, rows.to_csv(lineterminator="\n"))
        print(f"Saved {target}")
