"""Options and settings as JSON, and back as they were given. What JSON lacks is `{"$type": ..., "value": ...}`."""

import datetime
import json
import warnings
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePath
from typing import Any

import numpy as np

TAG = "$type"
_FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (bool, int, float, str, list, set, dict, deque, Counter)}


class Unrecorded(str):
    """The `repr` of an object that no file can hold."""


_REBUILD: dict[str, Callable[[Any], Any]] = {
    "dict": dict,
    "OrderedDict": OrderedDict,
    "Counter": lambda pairs: Counter(dict(pairs)),
    "defaultdict": lambda parts: defaultdict(_FACTORIES[parts[0]], parts[1]),
    "deque": lambda parts: deque(*parts),
    "tuple": tuple,
    "namedtuple": lambda parts: namedtuple(parts[0], parts[1], rename=True)(*parts[2]),
    "set": set,
    "frozenset": frozenset,
    "range": lambda parts: range(*parts),
    "complex": lambda parts: complex(*parts),
    "bytes": bytes.fromhex,
    "path": Path,
    "date": datetime.date.fromisoformat,
    "datetime": datetime.datetime.fromisoformat,
    "timedelta": lambda parts: datetime.timedelta(*parts),
    "Fraction": Fraction,
    "Decimal": Decimal,
    "slice": lambda parts: slice(*parts),
    "dtype": np.dtype,
    "scalar type": lambda name: np.dtype(name).type,
    "array": lambda parts: np.array(parts[0], parts[1]).reshape(parts[2]),
    "scalar": lambda parts: np.dtype(parts[1]).type(parts[0]),
    "repr": Unrecorded,
}


def to_json(value: Any, **options: Any) -> str:
    return json.dumps(_plain(value), **options)


def from_json(text: str | bytes) -> Any:
    return json.loads(text, object_hook=lambda entry: _REBUILD[entry[TAG]](entry["value"]) if TAG in entry else entry)


def is_lost(value: Any) -> bool:
    """Returns whether any part of what a file gave back is only a `repr`."""
    return isinstance(value, Unrecorded) or any(map(is_lost, _parts(value)))


def is_storable(value: Any) -> bool:
    """Returns whether a file would give the value back with the same types throughout."""
    try:
        return _same_types(value, from_json(to_json(value)))
    except (RecursionError, TypeError):  # it holds itself, or a key comes back as something that cannot be a key
        return False


def as_recorded(value: Any) -> Any:
    """Returns a copy as a file would give it back, or only its `repr` if that copy would have other types."""
    return from_json(to_json(value)) if is_storable(value) else Unrecorded(repr(value))


def warn_of_lost(task_options: Mapping[str, Any]) -> None:
    """Tells the caller of a `save` which options the file lacks. To refuse would lose the runs as well."""
    if names := [str(name) for name, value in task_options.items() if is_lost(value)]:
        warnings.warn(
            f"no file can hold the task's option {' and '.join(names)}: "
            "give it again in task_options to evaluate or resume what you load",
            stacklevel=3,
        )


def _same_types(value: Any, loaded: Any) -> bool:
    is_alike = type(value) is type(loaded) or hasattr(loaded, "_fields")  # a named tuple's class is made anew
    return is_alike and all(map(_same_types, _parts(value), _parts(loaded)))


def _parts(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return [*value, *value.values()]
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return list(value) if isinstance(value, list | tuple | deque) else []


def _plain(value: Any) -> Any:
    if type(value) in (type(None), bool, int, float, str):
        return value
    match value:
        case Unrecorded():
            return _tagged("repr", str(value))
        case list():
            return [_plain(part) for part in value]
        case Mapping():
            return _plain_mapping(value)
        case deque():
            return _tagged("deque", [list(value), value.maxlen])
        case tuple() if hasattr(value, "_fields"):
            return _tagged("namedtuple", [type(value).__name__, list(value._fields), list(value)])
        case tuple():
            return _tagged("tuple", list(value))
        case set() | frozenset():
            return _tagged("set" if isinstance(value, set) else "frozenset", sorted(value, key=repr))
        case np.ndarray() if _has_plain_items(value):
            return _tagged("array", [value.ravel().tolist(), value.dtype.str, list(value.shape)])
        case np.generic() if _has_plain_items(value):
            return _tagged("scalar", [value.item(), value.dtype.str])
        case range():
            return _tagged("range", [value.start, value.stop, value.step])
        case complex():
            return _tagged("complex", [value.real, value.imag])
        case bytes():
            return _tagged("bytes", value.hex())
        case PurePath():
            return _tagged("path", str(value))
        case datetime.date():
            return _tagged("datetime" if isinstance(value, datetime.datetime) else "date", value.isoformat())
        case datetime.timedelta():
            return _tagged("timedelta", [value.days, value.seconds, value.microseconds])
        case Fraction() | Decimal():
            return _tagged("Fraction" if isinstance(value, Fraction) else "Decimal", str(value))
        case slice():
            return _tagged("slice", [value.start, value.stop, value.step])
        case np.dtype() if value.kind in "biufcSU":
            return _tagged("dtype", value.str)
        case type() if value in np.sctypeDict.values():
            return _tagged("scalar type", np.dtype(value).char)
    return _tagged("repr", repr(value))


def _plain_mapping(mapping: Mapping[Any, Any]) -> Any:
    """Any kind of mapping that is not named here comes back as a dict with the same items."""
    pairs = [list(pair) for pair in mapping.items()]
    if type(mapping) in (Counter, OrderedDict):
        return _tagged(type(mapping).__name__, pairs)
    if isinstance(mapping, defaultdict) and mapping.default_factory in _FACTORIES.values():
        return _tagged("defaultdict", [getattr(mapping.default_factory, "__name__", ""), pairs])
    if all(type(key) is str and key != TAG for key in mapping):
        return {key: _plain(part) for key, part in pairs}
    return _tagged("dict", pairs)


def _has_plain_items(numbers: Any) -> bool:
    return numbers.dtype.kind in "biufcSU" and numbers.dtype.char not in "gG"  # Python has no long double


def _tagged(kind: str, content: Any) -> dict[str, Any]:
    return {TAG: kind, "value": _plain(content)}
