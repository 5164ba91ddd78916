"""The command line that the data jobs share: `TARGET RESULT_FILES [options]`."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import pandas as pd
import typer

from ebrl.pipeline.processes import run_job
from ebrl.report.command_line import call, new_app
from ebrl.report.results import Results
from ebrl.report.tables import write_csv

Parts = Iterable[pd.DataFrame]  # each holds rows of one `series`
FIRST = ["series", "experiment", "algorithm"]


def joined(parts: Parts) -> pd.DataFrame:
    # Nullable integers, so that seeds and steps are not written as floats where other rows lack them.
    typed = [part.astype(dict.fromkeys(part.select_dtypes("integer"), "Int64")) for part in parts]
    table = pd.concat(typed, ignore_index=True)
    return table[FIRST + list(table.columns.drop(FIRST))]


def write_data(parts: Callable[..., Parts], *words: str) -> None:
    """Calls `parts` with the results, and with a keyword for each option among the words, and writes its rows."""
    app = new_app()

    @app.command()
    def write(
        target: Path,
        results: Annotated[list[Path] | None, typer.Argument()] = None,
        metrics: Annotated[list[str] | None, typer.Option(help="By default, those that are scored.")] = None,
        seeds: Annotated[int | None, typer.Option(min=1, help="Keep only the first so many runs.")] = None,
        every: Annotated[int | None, typer.Option(min=1, help="Keep every Nth evaluation, and the first.")] = None,
        whole: Annotated[bool, typer.Option("--whole", help="Do not cut the runs that train for longer.")] = False,
    ) -> None:
        options = {"metrics": metrics, "seeds": seeds, "every": every, "whole": whole}
        given = {name: value for name, value in options.items() if value}
        write_csv(joined(parts(Results(results or []), **given)), target)

    call(app, words)


def main(parts: Callable[..., Parts]) -> None:
    run_job(partial(write_data, parts), sys.argv[1:])
