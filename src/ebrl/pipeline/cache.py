"""Finished runs, in a folder per setting that is named by all that determines them: no seed is trained twice."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ebrl.learners.settings import Settings
from ebrl.storage.archive import reading_archive
from ebrl.storage.digests import digest_of, files_digest
from ebrl.training.batches import Run, train_runs
from ebrl.training.protocol import Protocol
from ebrl.training.runs import Runs

DISTRUST = "EBRL_RETRAIN_BEFORE"  # a file's date in nanoseconds: the workflow was told to redo all that is older


def cached_runs(
    cache: Path, protocol: Protocol, settings: Sequence[Settings], seeds: Sequence[int], keep_policies: bool
) -> Iterator[Runs]:
    """The runs of each setting, in order. Missing ones are trained together, so that they fill the SIMD lanes."""
    lengths = protocol.unit, protocol.length, protocol.evaluations, protocol.measurement.model_dump()
    shared = protocol.origin, files_digest(protocol.task_options), lengths, keep_policies
    folders = [cache / digest_of([shared, each._recorded(), files_digest(each._recorded())]) for each in settings]

    missing: dict[Path, list[Run]] = {}
    for folder, each in zip(folders, settings, strict=True):
        held = {seed for part in _parts(folder, with_policies=False) for seed in part.seeds}
        if runs := [Run(each, seed) for seed in seeds if seed not in held]:
            missing[folder] = runs
    wanted = [run for runs in missing.values() for run in runs]
    print(f"training {len(missing)} of {len(settings)} settings: {len(wanted)} runs", flush=True)

    outcomes = train_runs(protocol, wanted, keep_policies)
    for folder, runs in missing.items():
        part = Runs._gather(protocol, list(islice(outcomes, len(runs))))
        part._labelled(key=folder.name).save(folder / f"{digest_of(part.seeds)}.ebrl")
    for folder in folders:
        parts = list(_parts(folder, keep_policies))
        if not {seed for part in parts for seed in part.seeds} >= set(seeds):
            raise ValueError(f"{folder} was changed while it was in use")
        yield Runs._joined(parts, seeds)


def _parts(folder: Path, with_policies: bool) -> Iterator[Runs]:
    """Those that are whole, and are what the folder's name promises. No file is ever rewritten to add seeds."""
    for file in sorted(folder.glob("[!.]*.ebrl")):
        with suppress(FileNotFoundError, ValueError):
            if file.stat().st_mtime_ns < int(os.environ.get(DISTRUST, 0)):
                file.unlink()
            with reading_archive(file) as archive:
                archive.verify()
                if archive.header["runs"]["key"] == folder.name:
                    yield Runs._read(archive, with_policies)
