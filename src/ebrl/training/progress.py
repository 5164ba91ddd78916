"""Tells the user how far training is: through their own function, or by a bar once the wait gets long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from ebrl.config.names import named
from ebrl.training.batches import Progress, Stop

PATIENCE, REDRAW = 2.0, 0.2  # seconds


@contextmanager
def reporting(
    progress: Callable[[float], None] | None, runs: int, doing: str, stop: Callable[[], bool] = bool
) -> Iterator[Progress]:
    with ExitStack() as stack:
        tell = progress or _Bar(stack, doing)

        def report(done: float) -> None:
            if stop():
                raise Stop
            tell(min(done / runs, 1))

        yield report


class _Bar:
    """Shows in a terminal or a notebook, and leaves nothing behind."""

    def __init__(self, stack: ExitStack, doing: str) -> None:
        self.stack, self.doing, self.due = stack, doing, time.monotonic() + PATIENCE
        self.draw: Callable[[float], None] | None = None

    def __call__(self, share: float) -> None:
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + REDRAW
            self.draw = self.draw or (self._in_notebook() if "ipykernel" in sys.modules else self._in_terminal())
            self.draw(share)

    def _in_terminal(self) -> Callable[[float], None]:
        from rich.console import Console
        from rich.progress import Progress as RichProgress

        console = Console(stderr=True)
        if not console.is_terminal:
            return lambda share: None
        # No thread of its own, since workers may yet be forked.
        bar = RichProgress(console=console, transient=True, auto_refresh=False)
        task = self.stack.enter_context(bar).add_task(self.doing, total=1)
        return lambda share: bar.update(task, completed=share, refresh=True)

    def _in_notebook(self) -> Callable[[float], None]:
        """Rich would need ipywidgets here."""
        display = named("IPython.display.display")
        handle = display({"text/plain": ""}, raw=True, display_id=True)
        self.stack.callback(handle.update, {"text/plain": ""}, raw=True)
        return lambda share: handle.update({"text/html": f"{self.doing} <progress value={share}></progress>"}, raw=True)
