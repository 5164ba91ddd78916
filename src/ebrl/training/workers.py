"""Spreads runs over cores. Workers are forked, so that a lambda or a notebook's class needs no pickling."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

import psutil

from ebrl.training.batches import Progress, Snapshot, Stop, train_runs
from ebrl.training.outcomes import Outcome, Run, Wanted
from ebrl.training.protocol import Protocol

SECONDS_PER_REPORT = 0.1
SECONDS_STUCK = 3.0  # a worker that waits on a lock for so long, using no CPU, is taken to wait for ever

Outcomes = Generator[tuple[int, Outcome], None, None]
FORK = multiprocessing.get_context("fork")


def train_on_cores(
    protocol: Protocol,
    runs: Sequence[Run],
    wanted: Wanted,
    cores: int,
    progress: Progress | None = None,
    *,
    snapshot: Snapshot | None = None,
    fails_alone: bool = False,
) -> Outcomes:
    """Yields each run's index and outcome as it ends. The outcomes are those of `train_runs`, to the bit.

    Args:
        cores: how many processes share the runs. With one, they are trained in this process.
        progress: is told how many runs' worth of training is done. If it raises `Stop`, the runs under way are
            yielded as far as they have come.
        snapshot: is given a run's index and its outcome so far, after each evaluation but the last.
        fails_alone: whether a run that raises is yielded as a diverged outcome with that `error`. Otherwise the runs
            under way are stopped and yielded, and then the error is raised.
    """
    job = _Job(protocol, runs, wanted, progress or (lambda _: None), snapshot, fails_alone)
    left = list(range(len(runs)))
    if min(cores, len(runs)) > 1:
        left = yield from _train_in_workers(job, min(cores, len(runs)))
    yield from job.train(left, len(runs) - len(left))


def in_order(outcomes: Iterable[tuple[int, Outcome]]) -> list[Outcome]:
    """Returns what `train_on_cores` yields as a list, in the order of its runs."""
    return [outcome for _, outcome in sorted(outcomes, key=lambda pair: pair[0])]


@dataclass
class _Job:
    protocol: Protocol
    runs: Sequence[Run]
    wanted: Wanted
    progress: Progress
    snapshot: Snapshot | None
    fails_alone: bool
    _progress_error: BaseException | None = None  # the caller's own fault, and not a run's

    def train(self, indices: Sequence[int], done_before: int = 0) -> Outcomes:
        """Trains those runs in this process. They go to `train_runs` together, which fills its SIMD lanes with them."""
        left = deque(indices)
        while left:
            try:
                for outcome in self._train(list(left), done_before + len(indices) - len(left)):
                    yield left.popleft(), outcome
                return
            except Exception as error:
                if not self.fails_alone or error is self._progress_error:
                    raise
                index = left.popleft()
                yield index, self.failure(index, error)

    def _train(self, indices: list[int], done_before: int) -> Iterator[Outcome]:
        def report(done: float) -> None:
            try:
                self.progress(done_before + done)
            except BaseException as error:
                self._progress_error = error
                raise

        keep = self.snapshot
        snapshot = (lambda place, outcome: keep(indices[place], outcome)) if keep else None
        try:
            yield from train_runs(self.protocol, [self.runs[index] for index in indices], self.wanted, report, snapshot)
        except SystemExit as ending:
            if ending is self._progress_error or _comes_from_signal_handler(ending):
                raise
            raise RuntimeError(f"the environment or the learner called sys.exit({ending.code!r})") from ending

    def failure(self, index: int, error: Exception) -> Outcome:
        return Outcome(self.runs[index].seed, diverged=True, error=error)


class _Worker:
    """A process that trains some of a job's runs, and sends `(has_ended, index, outcome)` for each."""

    def __init__(self, job: _Job, indices: Sequence[int], stopping: Any) -> None:
        self.left = deque(indices)
        self.done = FORK.RawValue("d")
        self.receiver, sender = FORK.Pipe(duplex=False)
        self.process = FORK.Process(target=self._work, args=(job, sender, stopping))
        self.process.start()
        sender.close()
        self._cpu_seconds, self._last_active = 0.0, time.monotonic()

    def _work(self, job: _Job, sender: Connection, stopping: Any) -> None:
        def report(done: float) -> None:
            self.done.value = done
            if stopping.value:
                raise Stop

        # A terminal or a cluster signals all processes, and the parent decides what follows.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        for number in (signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: None)  # unlike SIG_IGN, an environment's own children do not inherit it
        threading.Thread(target=_end_with_parent, daemon=True).start()

        job.progress = report
        if job.snapshot:
            job.snapshot = lambda index, outcome: sender.send((False, index, outcome))
        job.fails_alone = False  # the parent starts another worker, in case the error has spoilt this one
        try:
            for index, outcome in job.train(list(self.left)):
                sender.send((True, index, outcome))
            sender.send(None)
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            sender.send(_portable(error))

    def receive(self) -> tuple[bool, int, Outcome] | Exception | None:
        """Returns the next message. The last is None, or the error that ended the worker."""
        try:
            return self.receiver.recv()  # type: ignore[no-any-return]
        except (EOFError, OSError):
            return RuntimeError("a worker ended without an answer: it crashed, or ran out of memory")

    def is_stuck(self) -> bool:
        """Returns whether it waits for a thread that the fork did not copy. Only Linux can tell."""
        with suppress(OSError, psutil.Error):
            cpu_seconds = sum(psutil.Process(self.process.pid).cpu_times()[:2])
            waits_on_lock = "futex" in Path(f"/proc/{self.process.pid}/wchan").read_text()
            if not waits_on_lock or cpu_seconds > self._cpu_seconds + 0.05:
                self._cpu_seconds, self._last_active = cpu_seconds, time.monotonic()
            return time.monotonic() - self._last_active > SECONDS_STUCK
        return False

    def end(self, patience: float = 0) -> None:
        self.process.join(patience)
        self.process.kill()
        self.process.join()
        self.receiver.close()


def _train_in_workers(job: _Job, cores: int) -> Generator[tuple[int, Outcome], None, list[int]]:
    """Yields as `train_on_cores` does, and returns the indices of the runs that workers cannot train."""
    stopping = FORK.RawValue("b")
    workers: list[_Worker] = []
    errors: list[Exception] = []
    stuck: list[int] = []
    done_by_earlier_workers = 0.0
    try:
        for core in range(cores):
            workers.append(_Worker(job, range(core, len(job.runs), cores), stopping))
        while workers:
            ready = wait([worker.receiver for worker in workers], SECONDS_PER_REPORT)
            for worker in list(workers):
                if worker.receiver not in ready:
                    if worker.is_stuck():
                        stuck += worker.left
                        workers.remove(worker)
                        worker.end()
                    continue
                message = worker.receive()
                if isinstance(message, tuple):
                    has_ended, index, outcome = message
                    if has_ended:
                        yield worker.left.popleft(), outcome
                    elif job.snapshot:
                        job.snapshot(index, outcome)
                    continue
                workers.remove(worker)
                worker.end(patience=1)  # to flush what it has printed
                done_by_earlier_workers += worker.done.value
                if message is not None and job.fails_alone and worker.left:
                    index = worker.left.popleft()
                    yield index, job.failure(index, message)
                    if worker.left and not stopping.value:
                        workers.append(_Worker(job, worker.left, stopping))
                elif message is not None:
                    errors.append(message)
                    stopping.value = True
            try:
                job.progress(done_by_earlier_workers + sum(worker.done.value for worker in workers))
            except Stop:
                stopping.value = True
    finally:
        for worker in workers:
            worker.end()
    if errors:
        raise errors[0]
    if stopping.value:
        return []
    if stuck:
        cause = "the environment or learner waits for a thread that was started before the workers, which lack it"
        warnings.warn(f"{cause}. Training goes on in one process; start the thread in __init__", stacklevel=2)
    return sorted(stuck)


def _comes_from_signal_handler(ending: SystemExit) -> bool:
    """A program may answer SIGTERM with `sys.exit`, which then seems to come from the run that is under way."""
    handlers = {getattr(signal.getsignal(number), "__code__", None) for number in signal.valid_signals()}
    return any(frame.f_code in handlers for frame, _ in traceback.walk_tb(ending.__traceback__))


def _end_with_parent() -> None:
    parent: Any = multiprocessing.parent_process()
    while os.getppid() == parent.pid:
        time.sleep(0.5)
    os._exit(1)


def _portable(error: Exception) -> Exception:
    with suppress(Exception):
        pickle.loads(pickle.dumps(error))
        return error
    return RuntimeError(error.__notes__[-1])
