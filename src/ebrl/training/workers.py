"""Spreads runs over cores. Workers are forked, so that a lambda or a notebook's class needs no pickling."""

import multiprocessing
import pickle
import signal
import traceback
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from ebrl.training.batches import Progress, Stop, train_runs
from ebrl.training.outcomes import Outcome, Run, Wanted
from ebrl.training.protocol import Protocol

SECONDS_PER_REPORT = 0.1


def train_on_cores(
    protocol: Protocol, runs: Sequence[Run], wanted: Wanted, cores: int, progress: Progress | None = None
) -> list[Outcome]:
    """The outcomes of `train_runs`, to the bit."""
    cores = min(cores, len(runs))
    if cores <= 1:
        return list(train_runs(protocol, runs, wanted, progress))
    context = multiprocessing.get_context("fork")
    done, stopping = context.RawArray("d", cores), context.RawValue("b")

    def work(core: int, answer: Connection) -> None:
        def report(count: float) -> None:
            done[core] = count
            if stopping.value or not leader.is_alive():
                raise Stop

        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the leader decides
        leader: Any = multiprocessing.parent_process()
        try:
            answer.send(list(train_runs(protocol, runs[core::cores], wanted, report)))
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            answer.send(_portable(error))

    workers = {}
    shares: dict[int, list[Outcome]] = {}
    try:
        for core in range(cores):
            receiver, sender = context.Pipe(duplex=False)
            worker = context.Process(target=work, args=(core, sender))
            worker.start()
            workers[receiver] = core, worker
            sender.close()
        while waiting := [receiver for receiver, (core, _) in workers.items() if core not in shares]:
            ready = wait(waiting, SECONDS_PER_REPORT)
            shares |= {workers[receiver][0]: _answer(receiver) for receiver in waiting if receiver in ready}
            try:
                if progress:
                    progress(sum(done))
            except Stop:
                stopping.value = True
    finally:
        for _, worker in workers.values():
            worker.kill()
            worker.join()
    return [shares[number % cores][number // cores] for number in range(len(runs))]


def _answer(receiver: Connection) -> Any:
    try:
        answer = receiver.recv()
    except EOFError:
        raise RuntimeError("a worker ended without an answer: it crashed, or ran out of memory") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


def _portable(error: Exception) -> Exception:
    with suppress(Exception):
        pickle.loads(pickle.dumps(error))
        return error
    return RuntimeError(error.__notes__[-1])
