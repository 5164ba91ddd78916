"""The job that makes any experiments' tables: `python -m ebrl.report.jobs tables OUTPUT ... --from RESULT ...`."""

import sys
from pathlib import Path

from ebrl.pipeline.processes import run_job
from ebrl.report.command_line import ResultFiles, call, new_app
from ebrl.report.results import Results
from ebrl.report.tables import TABLES, write_csv

app = new_app()


@app.callback()
def describe() -> None:
    """Turns result files into tables."""


@app.command()
def tables(outputs: list[Path], files: ResultFiles = None) -> None:
    """Writes the tables that the outputs are named after."""
    results = Results(files or [])
    for output in outputs:
        write_csv(TABLES[output.stem](results), output)


def main(*words: str) -> None:
    call(app, words)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
