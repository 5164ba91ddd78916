"""One workflow runs in a folder at a time, and its jobs end when it does."""

import fcntl
import gc
import os
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

LOCK = Path("results/.lock")
LEADER = "EBRL_WORKFLOW_HOST"  # a cluster's nodes may not see each other's locks, so jobs elsewhere ignore it


def lock_folder() -> IO[str]:
    """The lock lasts while the file is open. The system drops it when the process ends, however it ends."""
    LOCK.parent.mkdir(exist_ok=True)
    file = LOCK.open("w")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        raise ValueError("another run is using this folder: wait for it to end") from None
    return file


def adopt_jobs() -> None:
    """Tells the jobs that this process starts to watch its lock."""
    os.environ[LEADER] = os.uname().nodename


def _end_with_the_workflow() -> None:
    """A job that outlived a killed workflow could write an old result over the next one's."""
    with LOCK.open() as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        os._exit(1)


def run_job(job: Callable[..., None], arguments: Sequence[str]) -> None:
    """A refusal of ours or of the system is one line. Any other error is a fault in code, and keeps its traceback."""
    if os.environ.get(LEADER) == os.uname().nodename:
        threading.Thread(target=_end_with_the_workflow, daemon=True).start()
    gc.freeze()  # searching the imports for garbage, again and again, is much of a short job's time
    try:
        job(*arguments)
    except KeyboardInterrupt:
        sys.exit("Interrupted")
    except OSError as error:
        sys.exit(f"Error: {error}")
    except ValueError as error:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_tb(error.__traceback__))
        if not {name.partition(".")[0] for name in modules} <= {"ebrl", "__main__", "contextlib", "functools"}:
            raise
        sys.exit(f"Error: {error}")
