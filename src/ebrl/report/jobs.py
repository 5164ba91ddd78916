"""The job that makes any experiments' tables: `python -m ebrl.report.jobs tables OUTPUT ... --from RESULT ...`."""

import sys
from pathlib import Path

from ebrl.pipeline.processes import run_job
from ebrl.plotting.caption import MINIATURE_MARK
from ebrl.report import comparisons
from ebrl.report.command_line import ResultFiles, call, new_app
from ebrl.report.latex import table_of
from ebrl.report.readable import ablation_cells
from ebrl.report.results import Results
from ebrl.report.tables import TABLES, write_csv
from ebrl.storage.writing import write_text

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


@app.command()
def ablation(csv: Path, latex: Path, files: ResultFiles = None) -> None:
    """Writes the table of the first experiment's variants."""
    results = Results(files or [])
    table = comparisons.ablation(results, results.experiments[0])
    write_csv(table, csv)
    mark = f"\\noindent\\textbf{{This is a {MINIATURE_MARK}.}}\n" if results.miniature else ""
    write_text(latex, mark + table_of(ablation_cells(table)))


def main(*words: str) -> None:
    call(app, words)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
