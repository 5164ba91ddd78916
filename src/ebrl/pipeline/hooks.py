"""What the Snakefile does as it loads, and just before its first job."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any, NoReturn

from snakemake.io import ancient

from ebrl.pipeline.cache import DISTRUST
from ebrl.pipeline.plan import INTERMEDIATE, OUTPUTS, RESULTS, Plan, load_plan
from ebrl.pipeline.processes import lock_folder
from ebrl.storage.values import to_json
from ebrl.storage.writing import write_text

NOW = Path(".snakemake/now")  # newer than every result
TRAINING = {"sweep", "final_runs", "finalist_runs", "sweep.ebrl", "final.ebrl", "finalists.ebrl"}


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
    if workflow.is_main_process or not NOW.exists():
        NOW.parent.mkdir(exist_ok=True)
        NOW.touch()


def unless_it_holds(path: str, text: str) -> Any:
    """An input that makes its rule run unless `path` already holds the text.

    Snakemake's own check of a rule's params cannot do this: a fresh clone has no record of them.
    """
    with suppress(FileNotFoundError):
        if Path(path).read_bytes() == text.encode():
            return ancient(str(NOW))
    return str(NOW)


def begin(workflow: Any, plan: Plan) -> None:
    """For `onstart`, which a dry run never reaches."""
    with one_line_errors():
        _protect_users_files(plan, (file for job in workflow.dag.needrun_jobs() for file in job.output))
        _remove_partial_files(plan)
        experiments = {name: experiment.model_dump() for name, experiment in plan.experiments.items()}
        effective = {"config": plan.config.model_dump(), "experiments": experiments}
        write_text(plan.work / "config.json", to_json(effective, indent=1))
    if _is_told_to_retrain(workflow.dag_settings):
        os.environ[DISTRUST] = str(NOW.stat().st_mtime_ns)
    if workflow.local_exec:
        # It guards a cluster's queue. In Snakemake 9 its timers pile up, until they take a large share of a core.
        workflow.scheduler.job_rate_limiter = None


def _is_told_to_retrain(asked: Any) -> bool:
    forced = {Path(name).name for name in (*asked.forcerun, *(asked.targets if asked.forcetargets else ()))}
    return bool(asked.forceall or forced & TRAINING)


def _protect_users_files(plan: Plan, outputs: Iterable[str]) -> None:
    """A folder is the workflow's own if it holds the Snakefile, or the config.json of an earlier run."""
    record = plan.work / "config.json"
    with suppress(OSError, ValueError, AttributeError):
        if plan.out == plan.home or json.loads(record.read_bytes()).keys() == {"config", "experiments"}:
            return
    for file in filter(os.path.lexists, (str(record), *outputs)):
        raise ValueError(f"{file} is not from an earlier run, and would be replaced: move it, or choose another `out`")


def _remove_partial_files(plan: Plan) -> None:
    """Those that a killed job left behind."""
    for folder in (RESULTS, *(plan.out / name for name in (*OUTPUTS, *INTERMEDIATE))):
        for file in folder.rglob(".*.[0-9]*.partial.*"):
            file.unlink(missing_ok=True)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        stop(str(error))


def stop(message: str) -> NoReturn:
    print("Error:", *message.splitlines(), file=sys.stderr, flush=True)
    os._exit(2)  # Snakemake would wrap any exception, SystemExit too, in a traceback
