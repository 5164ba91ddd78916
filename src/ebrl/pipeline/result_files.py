"""The files of one experiment and algorithm. Each holds the digest of its spec, and is refused under any other."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

import numpy as np

from ebrl.config.arguments import StrPath
from ebrl.pipeline.spec import Given
from ebrl.spaces.interface import Array
from ebrl.storage.archive import Archive, reading_archive, write_archive
from ebrl.training.record import Record
from ebrl.training.tables import Table
from ebrl.tuning.race import Trial

SWEEP_ARRAYS = ("scores", "curve_means", "diverged", "rounds")


class Sweep(NamedTuple):
    settings: list[Given]
    seeds: list[int]
    race: dict[str, Any] | None  # its `selection` and `finalists`
    # By [setting, seed]
    scores: Array
    curve_means: Array
    diverged: Array
    rounds: Array  # in which it ran, from 1; 0 where a race had already dropped the setting

    @classmethod
    def of(cls, settings: list[Given], seeds: list[int], trials: Iterable[Trial], race: dict[str, Any] | None) -> Self:
        shape = len(settings), len(seeds)
        arrays = np.full(shape, np.nan), np.full(shape, np.nan), np.zeros(shape, bool), np.zeros(shape, int)
        columns = {seed: column for column, seed in enumerate(seeds)}
        for trial in trials:
            for array, value in zip(arrays, (trial.score, trial.curve_mean, trial.diverged, trial.round), strict=True):
                array[trial.setting, columns[trial.seed]] = value
        return cls(settings, seeds, race, *arrays)


def write_sweep(path: StrPath, digest: str, sweep: Sweep) -> None:
    arrays = {f"sweep/{name}": getattr(sweep, name) for name in SWEEP_ARRAYS}
    header = {"spec": digest, "settings": sweep.settings, "seeds": sweep.seeds, "race": sweep.race}
    write_archive(path, "sweep", header, arrays)


def read_sweep(path: StrPath, digest: str) -> Sweep:
    with _reading(path, digest) as archive:
        header, arrays = archive.header, archive.arrays("sweep")
        return Sweep(header["settings"], header["seeds"], header["race"], *(arrays[name] for name in SWEEP_ARRAYS))


def write_best(path: StrPath, digest: str, best: dict[str, Any]) -> None:
    write_archive(path, "best", {"spec": digest, "best": best}, {})


def read_best(path: StrPath, digest: str) -> dict[str, Any]:
    with _reading(path, digest) as archive:
        return dict(archive.header["best"])


def write_final(path: StrPath, digest: str, runs: Record) -> None:
    runs.labelled(spec=digest).save(path)


def read_final(path: StrPath, digest: str, with_policies: bool = False) -> Record:
    with _reading(path, digest) as archive:
        return Record.read(archive, with_policies)


def write_finalists(path: StrPath, digest: str, finalists: Sequence[Record]) -> None:
    """Their curves, without their policies."""
    columns = [runs.curves.columns for runs in finalists]
    arrays = {f"curves{place}/{name}": array for place, each in enumerate(columns) for name, array in each.items()}
    write_archive(path, "finalists", {"spec": digest, "finalists": [runs.header for runs in finalists]}, arrays)


def read_finalists(path: StrPath, digest: str) -> list[Record]:
    with _reading(path, digest) as archive:
        headers = enumerate(archive.header["finalists"])
        return [Record(header, Table(archive.arrays(f"curves{place}")), []) for place, header in headers]


@contextmanager
def _reading(path: StrPath, digest: str) -> Iterator[Archive]:
    try:
        with reading_archive(path) as archive:
            if archive.header.get("runs", archive.header).get("spec") != digest:
                raise ValueError("other code or settings made it")
            yield archive
    except ValueError as error:
        raise ValueError(f"{error}. Delete it, and the workflow will make it again.") from None
