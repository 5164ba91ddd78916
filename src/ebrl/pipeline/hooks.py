"""What the Snakefile does as it loads."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, NoReturn

from ebrl.pipeline.plan import Plan, load_plan
from ebrl.pipeline.processes import lock_folder


def plan_of(workflow: Any) -> Plan:
    sys.path.append(os.getcwd())  # for a task of the form module:id, as in the jobs
    files = [Path(os.path.relpath(file)) for file in workflow.config_settings.configfiles]
    with one_line_errors(), redirect_stdout(sys.stderr):  # what a user's code prints must not spoil --dag
        return load_plan(Path(workflow.basedir), files, workflow.config_settings.config_args or [])


def claim_folder(workflow: Any) -> None:
    """Also for a dry run, which could not tell what is stale while another run's jobs come and go."""
    if workflow.is_main_process:
        with one_line_errors():
            lock_folder()


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        stop(str(error))


def stop(message: str) -> NoReturn:
    print("Error:", *message.splitlines(), file=sys.stderr, flush=True)
    os._exit(2)  # Snakemake would wrap any exception, SystemExit too, in a traceback
