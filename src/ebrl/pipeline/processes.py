"""One workflow runs in a folder at a time, and its jobs end when it does."""

import fcntl
import gc
import os
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

LOCK = Path("results/.lock")
LEADER = "EBRL_WORKFLOW_HOST"  # a cluster's nodes may not see each other's locks, so jobs elsewhere ignore it


def lock_folder() -> None:
    """Until this process ends, however it ends. The jobs that it starts watch the lock."""
    LOCK.parent.mkdir(exist_ok=True)
    descriptor = os.open(LOCK, os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise ValueError("another run is using this folder: wait for it to end") from None
    except OSError as error:  # as on many clusters' file systems
        print(f"Warning: cannot lock {LOCK} ({error.strerror}), so start no second run here", file=sys.stderr)
    else:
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
    sys.path.append(os.getcwd())  # last, so that a user's random.py cannot take the place of Python's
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
