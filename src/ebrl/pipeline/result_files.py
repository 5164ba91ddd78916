"""The files of one experiment and algorithm. Each holds the digest of its spec, and is refused under any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ebrl.checks.interface import Array
from ebrl.pipeline.spec import Given
from ebrl.storage.archive import Archive, reading_archive, write_archive
from ebrl.storage.writing import StrPath
from ebrl.training.runs import Runs


class Sweep(NamedTuple):
    settings: list[Given]
    seeds: list[int]
    scores: Array  # [setting, seed]
    diverged: Array


def write_sweep(path: StrPath, digest: str, sweep: Sweep) -> None:
    arrays = {"sweep/scores": sweep.scores, "sweep/diverged": sweep.diverged}
    write_archive(path, "sweep", {"spec": digest, "settings": sweep.settings, "seeds": sweep.seeds}, arrays)


def read_sweep(path: StrPath, digest: str) -> Sweep:
    with _reading(path, digest) as archive:
        return Sweep(archive.header["settings"], archive.header["seeds"], **archive.arrays("sweep"))


def write_best(path: StrPath, digest: str, best: dict[str, Any]) -> None:
    write_archive(path, "best", {"spec": digest, "best": best}, {})


def read_best(path: StrPath, digest: str) -> dict[str, Any]:
    with _reading(path, digest) as archive:
        return dict(archive.header["best"])


def write_final(path: StrPath, digest: str, runs: Runs) -> None:
    runs._labelled(spec=digest).save(path)


def read_final(path: StrPath, digest: str, with_policies: bool = False) -> Runs:
    with _reading(path, digest) as archive:
        return Runs._read(archive, with_policies)


@contextmanager
def _reading(path: StrPath, digest: str) -> Iterator[Archive]:
    try:
        with reading_archive(path) as archive:
            if archive.header.get("runs", archive.header).get("spec") != digest:
                raise ValueError("other code or settings made it")
            yield archive
    except ValueError as error:
        raise ValueError(f"{error}. Delete it, and the workflow will make it again.") from None
