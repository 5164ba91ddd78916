"""The archive that holds runs, policies and the workflow's steps (docs/file-formats.md)."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ebrl.checks import limits
from ebrl.checks.interface import Array
from ebrl.storage.writing import StrPath, replacing

FORMAT_VERSION = 1


def write_archive(path: StrPath, kind: str, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
    """A zip file of `header.json` and one `.npy` per array, with no dates in it, so that its bytes repeat."""
    members = {"header.json": json.dumps({"format": FORMAT_VERSION, "kind": kind, **header}, indent=1).encode()}
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED, 1)


class Archive:
    def __init__(self, members: zipfile.ZipFile) -> None:
        self._members = members
        self.header: dict[str, Any] = json.loads(self._read("header.json"))

    def _read(self, name: str) -> bytes:
        limits.require_at_most(64 * limits.WEIGHTS, self._members.getinfo(name).file_size, f"bytes in {name}")
        return self._members.read(name)

    def verify(self) -> None:
        """Reads everything, which checks every checksum."""
        for name in self._members.namelist():
            self._read(name)

    def arrays(self, folder: str) -> dict[str, Array]:
        names = [name for name in self._members.namelist() if name.startswith(f"{folder}/")]
        return {Path(name).stem: np.load(io.BytesIO(self._read(name)), allow_pickle=False) for name in names}


_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, ArithmeticError, AttributeError,
    AssertionError, RuntimeError, MemoryError, OSError,
)  # fmt: skip


@contextmanager
def reading_archive(path: StrPath) -> Iterator[Archive]:
    """Whatever goes wrong with the contents inside the block becomes a ValueError that names the file."""
    with open(path, "rb") as file:
        try:
            archive = Archive(zipfile.ZipFile(file))
            if archive.header["format"] != FORMAT_VERSION:
                raise ValueError(f"it has format {archive.header['format']!r}; this ebrl reads {FORMAT_VERSION}")
            yield archive
        except _DAMAGE as error:
            raise ValueError(f"{path} is damaged or not a file of this ebrl: {error}") from error
