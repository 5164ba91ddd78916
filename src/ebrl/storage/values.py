"""Options and settings as JSON, and back as they were given. What JSON lacks is `{"$type": ..., "value": ...}`."""

import datetime
import json
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath
from typing import Any

import numpy as np

TAG = "$type"


class Unrecorded(str):
    """The `repr` of an object that no file can hold."""


_REBUILD: dict[str, Callable[[Any], Any]] = {
    "dict": dict,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "bytes": bytes.fromhex,
    "path": Path,
    "date": datetime.date.fromisoformat,
    "datetime": datetime.datetime.fromisoformat,
    "array": lambda parts: np.array(parts[0], parts[1]).reshape(parts[2]),
    "scalar": lambda parts: np.dtype(parts[1]).type(parts[0]),
    "repr": Unrecorded,
}


def to_json(value: Any, **options: Any) -> str:
    return json.dumps(_plain(value), **options)


def from_json(text: str | bytes) -> Any:
    return json.loads(text, object_hook=lambda entry: _REBUILD[entry[TAG]](entry["value"]) if TAG in entry else entry)


def is_lost(value: Any) -> bool:
    """Whether any part of what a file gave back is only a `repr`."""
    if isinstance(value, Mapping | list | tuple | set | frozenset):
        return any(map(is_lost, value.items() if isinstance(value, Mapping) else value))
    return isinstance(value, Unrecorded)


def _plain(value: Any) -> Any:
    if type(value) in (type(None), bool, int, float, str):
        return value
    match value:
        case Unrecorded():
            return _tagged("repr", str(value))
        case list():
            return [_plain(part) for part in value]
        case Mapping() if all(type(key) is str and key != TAG for key in value):
            return {key: _plain(part) for key, part in value.items()}
        case Mapping():
            return _tagged("dict", [list(pair) for pair in value.items()])
        case tuple():
            return _tagged("tuple", list(value))
        case set() | frozenset():
            return _tagged("set" if isinstance(value, set) else "frozenset", sorted(value, key=repr))
        case np.ndarray() if value.dtype.kind in "biufU":
            return _tagged("array", [value.ravel().tolist(), value.dtype.str, list(value.shape)])
        case np.generic() if value.dtype.kind in "biufU":
            return _tagged("scalar", [value.item(), value.dtype.str])
        case bytes():
            return _tagged("bytes", value.hex())
        case PurePath():
            return _tagged("path", str(value))
        case datetime.date():
            return _tagged("datetime" if isinstance(value, datetime.datetime) else "date", value.isoformat())
    return _tagged("repr", repr(value))


def _tagged(kind: str, content: Any) -> dict[str, Any]:
    return {TAG: kind, "value": _plain(content)}
