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
    # By [setting, seed]
    scores: Array
    diverged: Array
    rounds: Array  # in which it ran, from 1; 0 where a race had already dropped the setting
    race: dict[str, Any] | None  # its `selection` and `finalists`


def write_sweep(path: StrPath, digest: str, sweep: Sweep) -> None:
    arrays = {f"sweep/{name}": getattr(sweep, name) for name in ("scores", "diverged", "rounds")}
    header = {"spec": digest, "settings": sweep.settings, "seeds": sweep.seeds, "race": sweep.race}
    write_archive(path, "sweep", header, arrays)


def read_sweep(path: StrPath, digest: str) -> Sweep:
    with _reading(path, digest) as archive:
        header, arrays = archive.header, archive.arrays("sweep")
        return Sweep(
            header["settings"], header["seeds"], arrays["scores"], arrays["diverged"], arrays["rounds"], header["race"]
        )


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
