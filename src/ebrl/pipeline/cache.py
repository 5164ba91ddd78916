"""Finished runs, in a folder per setting that is named by all that determines them: no seed is trained twice."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ebrl.learners.settings import Settings
from ebrl.pipeline.observing import OBSERVER, portable
from ebrl.storage.archive import reading_archive
from ebrl.storage.digests import digest_of, files_digest
from ebrl.storage.values import from_json, to_json
from ebrl.storage.writing import write_text
from ebrl.tasks.catalogue import TASKS
from ebrl.training.batches import shape_of
from ebrl.training.outcomes import Outcome, Run, Wanted
from ebrl.training.protocol import Protocol
from ebrl.training.record import Record
from ebrl.training.workers import train_on_cores

CACHE = Path("results/cache")
MARKS = Path("results/distrusted")  # every training job reads its marks here, so a new mark makes its runs stale
SECONDS_PER_SAVE = 1.0


class Request(NamedTuple):
    settings: Settings
    seeds: Sequence[int]


@dataclass
class Cache:
    """Serves one job. Each file holds some runs of one setting, and the digests of the files that they read."""

    folder: Path
    experiments: Path  # holds the job's own inputs, which are no inputs of its runs
    cores: int = 1

    def __post_init__(self) -> None:
        self._read_digest = cache(OBSERVER.peek)
        OBSERVER.ignore(self.folder)

    def runs(
        self, protocol: Protocol, requests: Sequence[Request], keep_policies: bool = False, may_fail: bool = False
    ) -> Iterator[Record]:
        """Yields the runs of each request. Missing ones are trained together, so that they fill the SIMD lanes.

        Args:
            may_fail: Whether a run that raises counts as diverged, unless all do. Otherwise its error is raised, once
                the other runs are saved.
        """
        OBSERVER.adopt({mark: self._read_digest(mark) for mark in _marks(protocol)})
        keys = _keys(protocol, [request.settings for request in requests], keep_policies)
        held = {key: {outcome.seed: outcome for outcome in self._stored(key)} for key in keys}
        missing = {
            (key, seed): Run(settings, seed)
            for key, (settings, seeds) in zip(keys, requests, strict=True)
            for seed in seeds
            if seed not in held[key]
        }
        print(f"training {len(missing)} of {sum(len(request.seeds) for request in requests)} runs", flush=True)
        errors = []
        for key, outcome in self._train(protocol, missing, keep_policies):
            held[key][outcome.seed] = outcome
            if outcome.error:
                errors.append(outcome.error)
                print(f"The run of seed {outcome.seed} failed: {outcome.error!r}", flush=True)
        has_none = not any(outcome.error is None for runs in held.values() for outcome in runs.values())
        if fatal := [error for error in errors if has_none or not may_fail or _is_the_machines(error)]:
            raise fatal[0]
        for key, (settings, seeds) in zip(keys, requests, strict=True):
            yield Record.gather(protocol, settings, [held[key][seed] for seed in seeds])

    def _train(
        self, protocol: Protocol, missing: dict[tuple[str, int], Run], keep_policies: bool
    ) -> Iterator[tuple[str, Outcome]]:
        """Saves runs as they end, so that a job that is killed keeps them."""
        places = sorted(missing, key=lambda place: shape_of(missing[place].settings))
        keys, runs = [key for key, _ in places], [missing[place] for place in places]
        settings = {key: run.settings for key, run in zip(keys, runs, strict=True)}
        unsaved: dict[str, list[Outcome]] = defaultdict(list)
        saved_at = time.monotonic()

        def save() -> None:
            own = portable(self.experiments) + "/"
            reads = to_json({name: digest for name, digest in OBSERVER.read().items() if not name.startswith(own)})
            while unsaved:
                key, outcomes = unsaved.popitem()
                part = Record.gather(protocol, settings[key], outcomes).labelled(key=key, reads=reads)
                part.save(self.folder / key / f"{digest_of([part.seeds, reads])}.ebrl")

        def save_if_due(_: float = 0) -> None:
            nonlocal saved_at
            if unsaved and time.monotonic() - saved_at > SECONDS_PER_SAVE:
                save()
                saved_at = time.monotonic()

        # The report's hints read diagnostics. They would slow our compiled tasks, but not a user's environment.
        wanted = Wanted(keep_policies, diagnostics=keep_policies and protocol.origin["task"] not in TASKS)
        try:
            for index, outcome in train_on_cores(protocol, runs, wanted, self.cores, save_if_due, fails_alone=True):
                if outcome.error is None:
                    unsaved[keys[index]].append(outcome)
                yield keys[index], outcome
                save_if_due()
        finally:
            save()

    def _stored(self, key: str) -> list[Outcome]:
        """Returns the runs in the files that are whole, are what their folder's name promises, and are not stale."""
        outcomes = []
        for file in sorted((self.folder / key).glob("[!.]*.ebrl")):
            with suppress(FileNotFoundError, ValueError), reading_archive(file) as archive:
                header = archive.header["runs"]
                reads = from_json(header["reads"].encode())
                if header["key"] == key and all(self._read_digest(name) == then for name, then in reads.items()):
                    outcomes += Record.read(archive).outcomes
                    OBSERVER.adopt(reads)
        return outcomes


def _is_the_machines(error: Exception) -> bool:
    """Returns whether a full disk, a lack of memory or a killed worker may be the cause, and not the run's setting."""
    return isinstance(error, OSError | MemoryError) or "a worker ended" in str(error)


def _keys(protocol: Protocol, settings: Sequence[Settings], keep_policies: bool) -> list[str]:
    lengths = protocol.unit, protocol.length, protocol.evaluations, protocol.scored_at
    measurement = protocol.measurement.model_dump()
    shared = digest_of([protocol.origin, files_digest(protocol.task_options), lengths, measurement, keep_policies])
    return [digest_of([shared, each._recorded(), files_digest(each._recorded())]) for each in settings]


def _marks(protocol: Protocol) -> list[str]:
    """Returns the files that stand for the task with this learner, for the task, and for the learner."""
    task, algorithm = protocol.origin["task"], protocol.origin["algorithm"]
    return [str(MARKS / digest_of(subject)) for subject in ([task, algorithm], [task, None], [None, algorithm])]


def marks_to_renew(protocol: Protocol) -> list[str]:
    """Returns the marks of all runs that forcing this training puts in doubt.

    A user's environment or learner may have changed in a way that cannot be seen, and with it every run that uses it.
    """
    pair, task, learner = _marks(protocol)
    doubted = {pair: True, task: protocol.origin["task"] not in TASKS, learner: not protocol.learner.is_ours}
    return [mark for mark, is_doubted in doubted.items() if is_doubted]


def distrust(marks: Iterable[str]) -> None:
    for mark in marks:
        write_text(mark, secrets.token_hex())
