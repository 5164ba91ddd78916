"""The job that writes report.pdf: `python -m ebrl.report.pdf TARGET TEMPLATE SCRIPTS DATA --from RESULT ...`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ebrl.pipeline.processes import run_job
from ebrl.report.command_line import ResultFiles, call, new_app
from ebrl.report.document import report_data
from ebrl.report.results import Results
from ebrl.report.typesetting import new_document

SCRIPTS = {"curves": "learning_curves.py", "ablation": "ablation.py"}

app = new_app()


@app.command()
def write(
    target: Path,
    template: Path,
    scripts: Annotated[Path, typer.Argument(help="The folder of the figures' scripts.")],
    data: Annotated[Path, typer.Argument(help="The folder of the figures' CSV files.")],
    files: ResultFiles = None,
) -> None:
    """Typesets the report on the experiments of these result files."""
    with new_document() as document:

        def figure(experiment: str, kind: str) -> dict[str, str]:
            return document.figure(scripts / SCRIPTS[kind], data / f"{experiment}_{kind}.csv")

        document.write(template, report_data(Results(files or []), figure), target)


def main(*words: str) -> None:
    call(app, words)


if __name__ == "__main__":
    run_job(main, sys.argv[1:])
