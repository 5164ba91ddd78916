"""Finished runs, in a folder per setting that is named by all that determines them: no seed is trained twice."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ebrl.learners.settings import Settings
from ebrl.storage.archive import reading_archive
from ebrl.storage.digests import digest_of, files_digest
from ebrl.training.batches import train_runs
from ebrl.training.outcomes import Run, Wanted
from ebrl.training.protocol import Protocol
from ebrl.training.record import Record

DISTRUST = "EBRL_RETRAIN_BEFORE"  # a file's date in nanoseconds: the workflow was told to redo all that is older


def cached_runs(
    cache: Path, protocol: Protocol, settings: Sequence[Settings], seeds: Sequence[int], keep_policies: bool
) -> Iterator[Record]:
    """The runs of each setting, in order. Missing ones are trained together, so that they fill the SIMD lanes."""
    lengths = (
        protocol.unit,
        protocol.length,
        protocol.evaluations,
        protocol.scored_at,
        protocol.measurement.model_dump(),
    )
    shared = protocol.origin, files_digest(protocol.task_options), lengths, keep_policies
    folders = [cache / digest_of([shared, each._recorded(), files_digest(each._recorded())]) for each in settings]

    missing: dict[Path, list[Run]] = {}
    for folder, each in zip(folders, settings, strict=True):
        known = {seed for part in _parts(folder, with_policies=False) for seed in part.seeds}
        if runs := [Run(each, seed) for seed in seeds if seed not in known]:
            missing[folder] = runs
    untrained = [run for runs in missing.values() for run in runs]
    print(f"training {len(missing)} of {len(settings)} settings: {len(untrained)} runs", flush=True)

    outcomes = train_runs(protocol, untrained, Wanted(keep_policies))
    for folder, runs in missing.items():
        part = Record.gather(protocol, runs[0].settings, list(islice(outcomes, len(runs))))
        part.labelled(key=folder.name).save(folder / f"{digest_of(part.seeds)}.ebrl")
    for folder in folders:
        parts = list(_parts(folder, keep_policies))
        held = {outcome.seed: outcome for part in parts for outcome in part.outcomes}
        if not held.keys() >= set(seeds):
            raise ValueError(f"{folder} was changed while it was in use")
        yield Record.of(parts[0].header, [held[seed] for seed in seeds])


def _parts(folder: Path, with_policies: bool) -> Iterator[Record]:
    """Those that are whole, and are what the folder's name promises. No file is ever rewritten to add seeds."""
    for file in sorted(folder.glob("[!.]*.ebrl")):
        with suppress(FileNotFoundError, ValueError):
            if file.stat().st_mtime_ns < int(os.environ.get(DISTRUST, 0)):
                file.unlink()
            with reading_archive(file) as archive:
                archive.verify()
                if archive.header["runs"]["key"] == folder.name:
                    yield Record.read(archive, with_policies)
