"""Finished runs, one file per setting, named by all that determines them: nothing is trained twice or mixed up."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from ebrl.learners.settings import Settings
from ebrl.storage.archive import reading_archive
from ebrl.training.batches import Run, train_runs
from ebrl.training.digest import digest_of
from ebrl.training.protocol import Protocol
from ebrl.training.runs import Runs


def cached_runs(
    folder: Path, protocol: Protocol, settings: Sequence[Settings], seeds: Sequence[int], keep_policies: bool
) -> Iterator[Runs]:
    """The runs of each setting, in order. Missing ones are trained together, so that they fill the SIMD lanes."""
    shared = [
        protocol.origin,
        protocol.unit,
        protocol.length,
        protocol.evaluations,
        protocol.measurement.model_dump(),
    ]
    keys = [digest_of([shared, each.model_dump(), list(seeds), keep_policies]) for each in settings]
    missing = {key: each for key, each in zip(keys, settings, strict=True) if _read(folder, key, False) is None}
    print(f"training {len(missing)} of {len(settings)} settings on {len(seeds)} seeds", flush=True)
    outcomes = train_runs(protocol, [Run(each, seed) for each in missing.values() for seed in seeds], keep_policies)
    for key in missing:
        Runs._gather(protocol, list(islice(outcomes, len(seeds))))._labelled(key=key).save(folder / f"{key}.ebrl")
    for key in keys:
        if (runs := _read(folder, key, keep_policies)) is None:
            raise ValueError(f"{folder / key}.ebrl was changed while it was in use")
        yield runs


def _read(folder: Path, key: str, with_policies: bool) -> Runs | None:
    """None unless the file is there, whole, and the one that its name promises."""
    try:
        with reading_archive(folder / f"{key}.ebrl") as archive:
            archive.verify()
            return Runs._read(archive, with_policies) if archive.header["runs"]["key"] == key else None
    except (FileNotFoundError, ValueError):
        return None
