"""The files of one experiment and algorithm. Each names the spec that made it, and is refused under any other."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ebrl.checks.interface import Array
from ebrl.pipeline.spec import Given, Spec
from ebrl.storage.archive import Archive, reading_archive, write_archive
from ebrl.training.runs import Runs


class Sweep(NamedTuple):
    settings: list[Given]
    scores: Array  # [setting, tuning seed]
    diverged: Array


@dataclass(frozen=True)
class ResultFiles:
    folder: Path

    @cached_property
    def spec(self) -> Spec:
        return Spec.read(self.folder / "spec.json")

    def write_sweep(self, sweep: Sweep) -> None:
        arrays = {"sweep/scores": sweep.scores, "sweep/diverged": sweep.diverged}
        self._write("sweep", {"settings": sweep.settings, "seeds": self.spec.tuning_seeds}, arrays)

    def sweep(self) -> Sweep:
        with self._reading("sweep") as archive:
            return Sweep(archive.header["settings"], **archive.arrays("sweep"))

    def write_best(self, best: dict[str, Any]) -> None:
        self._write("best", {"best": best}, {})

    def best(self) -> dict[str, Any]:
        with self._reading("best") as archive:
            return dict(archive.header["best"])

    def write_final(self, runs: Runs) -> None:
        runs._labelled(spec=self.spec.digest).save(self.folder / "final.ebrl")

    def final(self, with_policies: bool = False) -> Runs:
        with self._reading("final") as archive:
            return Runs._read(archive, with_policies)

    def _write(self, kind: str, header: dict[str, Any], arrays: dict[str, Array]) -> None:
        write_archive(self.folder / f"{kind}.ebrl", kind, {"spec": self.spec.digest} | header, arrays)

    @contextmanager
    def _reading(self, kind: str) -> Iterator[Archive]:
        path, expected = self.folder / f"{kind}.ebrl", self.spec.digest
        try:
            with reading_archive(path) as archive:
                if archive.header.get("runs", archive.header).get("spec") != expected:
                    raise ValueError("other code or settings made it")
                yield archive
        except ValueError as error:
            raise ValueError(f"{error}. Delete it, and the workflow will make it again.") from None
