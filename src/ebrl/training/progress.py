"""Tells the user how far training is: through their own function, or by a bar once the wait gets long."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from ebrl.training.batches import Progress

PATIENCE = 2.0  # seconds before a bar shows


class _Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0  # no thread of its own, since workers are forked
    _lock = threading.RLock()  # tqdm's own would fix the start method of the user's multiprocessing


@contextmanager
def reporting(progress: Callable[[float], None] | None, runs: int, doing: str) -> Iterator[Progress]:
    """Yields a function that is told how many of the runs are done. A bar shows only in a terminal or a notebook."""
    if progress is not None:
        yield lambda done: progress(min(done / runs, 1))
        return
    is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    layout = "{l_bar}{bar}| {elapsed}<{remaining}"
    with _Bar(
        total=runs, desc=doing, delay=PATIENCE, leave=False, disable=not is_watched, bar_format=layout, miniters=0
    ) as bar:

        def advance(done: float) -> None:
            bar.update(min(done, runs) - bar.n)

        yield advance
