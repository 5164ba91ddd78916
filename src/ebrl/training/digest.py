"""Digests of the code that a result depends on: the shared core, its task's files and its learner's."""

import hashlib
import inspect
import json
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ebrl.kernels.levels import PACKAGE
from ebrl.learners.catalogue import COMPILED, Algorithm
from ebrl.tasks.catalogue import TASKS, canonical_name, make_task

SOURCE_SUFFIXES = {".py", ".pyx", ".pxd", ".h"}
CORE = ("kernels", "checks", "tasks", "policies", "learners", "exact")
# The rest of this folder decides which runs are made, not what comes out of one.
TRAINING = ("loop.pyx", "mean_loop.py", "batches.py", "evaluation.py", "protocol.py")
CHOOSING = ("spec.py", "jobs.py", "selection.py", "cache.py", "result_files.py", "runs.py")
NO_BEARING_ON_RUNS = ("tasks/drawing.py", "tasks/environment.py", "exact/errata.py")
CATALOGUE = "tasks/catalogue.py"  # counts by its parts, so that adding a task retrains no other


def digest_of(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def digest_of_files(paths: Iterable[Path]) -> str:
    """Of their contents alone, whatever their line ends."""
    return digest_of([_file_hash(path, path.stat().st_mtime_ns) for path in sorted(paths)])


@cache
def _file_hash(path: Path, _modified: int) -> str:
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def sources_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("[!.]*") if path.suffix in SOURCE_SUFFIXES]


def jobs_digest() -> str:
    """Of the code that chooses, scores and stores runs. An edit to it reruns the jobs, but on cached runs."""
    return digest_of_files(next(PACKAGE.glob(f"[pt]*/{name}")) for name in CHOOSING)


def _task_module(task: str) -> str:
    return TASKS[task].definition.__module__.rpartition(".")[2]


@cache
def _sources_by_owner() -> dict[str | None, list[Path]]:
    """A file belongs to the task or learner that it is named after, or else to the core (None)."""
    owners = {f"tasks/{_task_module(task)}" for task in TASKS} | {f"learners/{name}" for name in COMPILED}
    sources: dict[str | None, list[Path]] = {None: [PACKAGE / "training" / name for name in TRAINING]}
    for folder in CORE:
        for path in sources_in(PACKAGE / folder):
            if f"{folder}/{path.name}" not in (*NO_BEARING_ON_RUNS, CATALOGUE):
                name = f"{folder}/{path.stem.removeprefix('_').removesuffix('_physics')}"
                sources.setdefault(name if name in owners else None, []).append(path)
    return sources


def code_digest(task: Any, algorithm: Algorithm) -> str:
    """Of another's environment it can see only the module that a `module:id` names."""
    sources = _sources_by_owner()
    own = [algorithm.file] if algorithm.file else sources.get(f"learners/{algorithm.name}", [])
    of_task, listing = [], [inspect.getsource(make_task)]
    if isinstance(task, str) and canonical_name(task) in TASKS:
        listing.append(repr(TASKS[canonical_name(task)]))
        of_task = sources[f"tasks/{_task_module(canonical_name(task))}"]
    elif isinstance(task, str) and "ebrl/" in task:
        of_task = sources_in(PACKAGE / "tasks")
    elif isinstance(task, str) and ":" in task and (module := find_spec(task.partition(":")[0])) and module.origin:
        of_task = [Path(module.origin)]
    return digest_of([*map(digest_of_files, (sources[None], of_task, own)), listing])
