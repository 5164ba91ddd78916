"""Keeps the work that is done, whatever ends a long call: Ctrl-C, SIGTERM, an error or a kill."""

import os
import secrets
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ebrl.training.batches import Stop

SAVING_SHARE = 0.05  # of a call's time, which is the most that goes to saving
SECONDS_TO_STOP = 10.0  # after which a signal acts as usual, in case a step never returns


class Keeper:
    """Saves the work so far, as often as that is cheap. A checkpoint stays, but a rescue file goes on success.

    Args:
        save: writes the work so far to the path that it is given.
        path: the file. If it is None, one with this `suffix` is named in the system's temporary folder.
    """

    def __init__(
        self, save: Callable[[Path], None], path: Path | None, suffix: str, is_checkpoint: bool = False
    ) -> None:
        self.path = path or Path(tempfile.gettempdir(), f"ebrl-unfinished-{secrets.token_hex(6)}{suffix}")
        self._save, self._is_named_by_us, self._is_checkpoint = save, path is None, is_checkpoint
        self._is_stale = False
        # A checkpoint has a second's worth of saves in advance. A call of under a second writes no rescue file.
        self._due = time.monotonic() + (-1 / SAVING_SHARE if is_checkpoint else 1)

    def note_change(self) -> None:
        self._is_stale = True
        if self._is_checkpoint:
            self.save_if_due()

    def save_if_due(self) -> None:
        started = time.monotonic()
        if started >= self._due:
            self._save_changes()
            self._due += (time.monotonic() - started) / SAVING_SHARE

    def _save_changes(self) -> None:
        if self._is_stale:
            try:
                self._save(self.path)
            except OSError:
                if self._is_checkpoint:  # nobody asked for a rescue file, so its failure must not end the training
                    raise
            else:
                self._is_stale = False

    def finish(self) -> None:
        if self._is_checkpoint:
            self._save_changes()
        else:
            self.path.unlink(missing_ok=True)

    def rescue(self, error: BaseException, name: str, work: object) -> None:
        """Saves the work once more, and hands it to the error as the attribute `name`."""
        setattr(error, name, work)
        with suppress(OSError):
            self._save_changes()
        saved = "" if self._is_stale or not self.path.exists() else f", and in {self.path}"
        error.add_note(f"The work so far is in this exception's `{name}`{saved}")
        if saved and self._is_named_by_us and isinstance(error, SystemExit):  # Python prints no notes of such an error
            print(f"Terminated. The work so far is in {self.path}", file=sys.stderr)


class Interruption:
    """Holds back a signal until the runs are between two steps, where they can be saved so as to go on."""

    def __init__(self) -> None:
        self.number: int | None = None

    def stop_if_signalled(self) -> None:
        if self.number:
            raise Stop

    def raise_if_signalled(self) -> None:
        if self.number:
            raise KeyboardInterrupt if self.number == signal.SIGINT else SystemExit(128 + self.number)


@contextmanager
def deferring_signals() -> Iterator[Interruption]:
    """Defers the first Ctrl-C, SIGTERM or SIGHUP to the end of the block, unless the user's program handles it."""
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    handlers = {number: signal.getsignal(number) for number in numbers}
    usual = {number: each for number, each in handlers.items() if each in (signal.SIG_DFL, signal.default_int_handler)}
    if threading.current_thread() is not threading.main_thread():  # only that one may set a handler
        usual = {}
    interruption, process = Interruption(), os.getpid()
    deadline = threading.Timer(SECONDS_TO_STOP, lambda: os.kill(process, interruption.number or 0))
    deadline.daemon = True

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def note(number: int, _frame: object) -> None:
        restore()
        if os.getpid() != process:  # an environment's own child has inherited this handler
            signal.raise_signal(number)
            return
        interruption.number = number
        if number != signal.SIGINT:  # at a keyboard, the user can press again
            deadline.start()

    for number in usual:
        signal.signal(number, note)
    try:
        yield interruption
    finally:
        restore()
        deadline.cancel()
    interruption.raise_if_signalled()
