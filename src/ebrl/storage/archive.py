"""The archive that holds runs, policies and the workflow's steps (docs/file-formats.md)."""

import io
import json
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ebrl.config import limits
from ebrl.config.arguments import StrPath, user_path
from ebrl.spaces.interface import Array
from ebrl.storage.values import from_json, to_json
from ebrl.storage.writing import replacing

FORMAT_VERSION = 3
HEADER_READERS: dict[int, Callable[[bytes], Any]] = {1: json.loads, 2: from_json, 3: from_json}


def write_archive(path: StrPath, kind: str, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
    """A zip file of `header.json` and one `.npy` per array, with no dates in it, so that its bytes repeat."""
    text = to_json({"format": FORMAT_VERSION, "kind": kind, **header}, indent=1)
    with replacing(path) as temporary, zipfile.ZipFile(temporary, "w") as archive:
        archive.writestr(zipfile.ZipInfo("header.json"), text.encode(), zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            np.save(buffer := io.BytesIO(), array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), buffer.getvalue(), zipfile.ZIP_DEFLATED, 1)


def packed(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """Many small arrays as the fields of one record, which is far quicker to write and to read."""
    fields = [(name, array.dtype, array.shape) for name, array in arrays.items()]
    return {"record": np.array(tuple(arrays.values()), fields)} if arrays else {}


def unpacked(arrays: Mapping[str, Array]) -> dict[str, Array]:
    return {name: record[name] for record in arrays.values() for name in record.dtype.names or ()}


class Archive:
    def __init__(self, members: zipfile.ZipFile) -> None:
        self._members = members
        text = self._read("header.json")
        version = json.loads(text)["format"]
        if version not in HEADER_READERS:
            raise ValueError(f"it has format {version!r}; this ebrl reads 1 to {FORMAT_VERSION}")
        self.header: dict[str, Any] = HEADER_READERS[version](text)
        self._folders: dict[str, list[str]] = {}
        for name in members.namelist():
            self._folders.setdefault(name.partition("/")[0], []).append(name)

    def _read(self, name: str) -> bytes:
        limits.require_at_most(64 * limits.WEIGHTS, self._members.getinfo(name).file_size, f"bytes in {name}")
        return self._members.read(name)

    def verify(self) -> None:
        """Reads everything, which checks every checksum."""
        for name in self._members.namelist():
            self._read(name)

    def arrays(self, folder: str) -> dict[str, Array]:
        names = self._folders.get(folder, [])
        return {
            Path(name).stem: np.load(io.BytesIO(self._read(name)), allow_pickle=False, max_header_size=10**6)
            for name in names
        }


@contextmanager
def reading_archive(path: StrPath) -> Iterator[Archive]:
    """Whatever goes wrong with the contents inside the block becomes a ValueError that names the file."""
    with user_path(path).open("rb") as file:
        try:
            yield Archive(zipfile.ZipFile(file))
        except Exception as error:
            raise ValueError(f"{path} is damaged or not a file of this ebrl: {error}") from error
