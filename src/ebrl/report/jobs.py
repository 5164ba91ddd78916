"""The workflow's report jobs: `python -m ebrl.report.jobs JOB ARGUMENTS`. Each imports only what it needs."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from ebrl.pipeline.processes import run_job
from ebrl.report.results import Results
from ebrl.report.tables import TABLES, write_csv


def tables(manifest: str, *targets: str) -> None:
    results = Results(Path(manifest))
    for target in map(Path, targets):
        write_csv(TABLES[target.stem](results), target)


def claims(manifest: str, *targets: str) -> None:
    from ebrl.report.claims.table import write_claims

    write_claims(Results(Path(manifest)), *map(Path, targets))


def figure(module: str, manifest: str, *targets: str) -> None:
    from ebrl.report.plotting.saving import draw_and_save

    draw = import_module(f"ebrl.report.figures.{module}").draw
    draw_and_save(draw, Results(Path(manifest)), list(map(Path, targets)))


def notebook(source: str, target: str) -> None:
    from ebrl.report.notebooks import execute

    execute(Path(source), Path(target))


if __name__ == "__main__":
    jobs: dict[str, Callable[..., None]] = {job.__name__: job for job in (tables, claims, figure, notebook)}
    run_job(jobs[sys.argv[1]], sys.argv[2:])
