"""Digests of what a result depends on: its code, and the files that its options name."""

import hashlib
import inspect
import os
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ebrl.kernels import build
from ebrl.storage.imports import closure, source_of
from ebrl.storage.values import to_json

PLAIN = (bool, int, float, str, bytes, type(None))


def digest_of(value: Any) -> str:
    return hashlib.sha256(to_json(value).encode()).hexdigest()[:20]


def code_digest(*starts: object) -> str:
    """Of all that these import. Each is a module's name, a file, a class, a function, or data that holds such.

    Raises:
        ValueError: There is no module of such a name.
    """
    places = [start for start in starts if isinstance(start, str | Path)]
    for name in places:
        if isinstance(name, str) and name not in sys.modules:
            source_of(name)
    facts = [_facts(start, places) for start in starts if not isinstance(start, str | Path)]
    files, libraries = closure(places)
    return digest_of([sorted(files.values()), libraries, facts, build.recipe(), sys.version_info[:2]])


def _facts(thing: Any, places: list[str | Path], within: tuple[int, ...] = ()) -> Any:
    """Returns what tells it from others of the same file, or of none, as in a notebook. Adds its files to `places`."""

    def of(*parts: Any) -> list[Any]:
        return [_facts(part, places, (*within, id(thing))) for part in parts if id(part) not in within]

    if isinstance(thing, np.ndarray | np.generic):
        return repr(thing.tolist())
    if isinstance(thing, PLAIN):
        return repr(thing)
    if isinstance(thing, partial):
        return of(thing.func, thing.args, thing.keywords)
    if isinstance(thing, list | tuple | Mapping):
        return of(*(thing.items() if isinstance(thing, Mapping) else thing))
    if not (inspect.isclass(thing) or inspect.isfunction(thing)):
        return of(getattr(thing, "__func__", None) or getattr(thing, "fget", None) or type(thing))

    module, name = sys.modules.get(thing.__module__), thing.__qualname__
    if getattr(module, "__spec__", None) is not None and thing.__module__ != "__main__":
        places.append(thing.__module__)
        if id(getattr(module, name, None)) == id(thing):  # its file says it all
            return [thing.__module__, name]
    elif (file := Path(getattr(module, "__file__", None) or "")).is_file():
        places.append(file)
    if inspect.isclass(thing):  # a notebook keeps the source of functions only
        members = {key: value for key, value in vars(thing).items() if key == "__init__" or key[:2] != "__"}
        return [name, of(thing.__bases__, members)]
    used = inspect.getclosurevars(thing)
    constants = {key: value for key, value in {**used.globals, **used.nonlocals}.items() if isinstance(value, PLAIN)}
    return [name, _source(thing), of(thing.__defaults__, sorted(constants.items()))]


def _source(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except OSError:  # typed at Python's prompt
        return ""


def files_digest(options: Any) -> str:
    """Of each file that a value among the options names, or that lies in a folder that one names."""
    digests = []
    for file in {file for name in set(_names(options)) for file in _files(name)}:
        with file.open("rb") as content:
            digests.append([str(file), hashlib.file_digest(content, "sha256").hexdigest()])
    return digest_of(sorted(digests))


def _names(value: Any) -> Iterator[str | Path]:
    if isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _names(part)
    elif isinstance(value, str | Path):
        yield value


def _files(name: str | Path) -> list[Path]:
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path) and not Path.cwd().is_relative_to(path.resolve()):  # or else it would hold the results too
        return [file for file in path.rglob("[!.]*") if file.is_file()]
    return [path] if os.path.isfile(path) else []
