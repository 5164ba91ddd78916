"""Digests of what a result depends on: its code, and the files that its options name."""

import hashlib
import inspect
import os
import sys
from collections.abc import Iterator, Mapping
from functools import partial, reduce
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from ebrl.kernels import build
from ebrl.storage.imports import closure
from ebrl.storage.values import to_json

PLAIN = (bool, int, float, str, bytes, type(None))


def digest_of(value: Any) -> str:
    return hashlib.sha256(to_json(value).encode()).hexdigest()[:20]


def code_digest(*starts: object) -> str:
    """Of all that these import. Each is a module's name, a file, a class, a function, or data that holds such."""
    places = [start for start in starts if isinstance(start, str | Path)]
    facts = [_facts(start, places, ()) for start in starts if not isinstance(start, str | Path)]
    files, libraries = closure(places)
    return digest_of([sorted(files.values()), libraries, facts, build.recipe(), sys.version_info[:2]])


def _facts(thing: Any, places: list[str | Path], within: tuple[int, ...]) -> Any:
    """What tells it from others of the same file, or of none, as in a notebook. Adds its files to `places`."""
    if isinstance(thing, PLAIN):
        return repr(thing)
    if id(thing) in within:
        return None

    def of(parts: Any) -> list[Any]:
        return [_facts(part, places, (*within, id(thing))) for part in parts]

    if isinstance(thing, list | tuple | Mapping):
        return of(thing.items() if isinstance(thing, Mapping) else thing)
    if isinstance(thing, partial):
        return of([thing.func, thing.args, thing.keywords])
    if isinstance(thing, property):
        return of([thing.fget])
    if isinstance(thing, np.ndarray | np.generic):
        return of([thing.tolist()])
    if isinstance(thing, CodeType):
        return [thing.co_code.hex(), thing.co_names, of(thing.co_consts)]
    if not (inspect.isclass(thing) or inspect.isfunction(thing)):
        return of([getattr(thing, "__func__", None) or type(thing)])

    module = sys.modules.get(thing.__module__)
    file = Path(getattr(module, "__file__", None) or "")
    is_imported = getattr(module, "__spec__", None) is not None and thing.__module__ != "__main__"
    path = thing.__qualname__.split(".")
    places += [thing.__module__] if is_imported else [file] if file.is_file() else []
    if (
        is_imported and reduce(lambda outer, name: getattr(outer, name, None), path, module) is thing
    ):  # its file says it all
        return [thing.__module__, thing.__qualname__]
    if inspect.isclass(thing):
        members = {name: value for name, value in vars(thing).items() if name == "__init__" or name[:2] != "__"}
        return [thing.__qualname__, of(thing.__bases__), of(members.items())]
    used = inspect.getclosurevars(thing)
    constants = {name: value for name, value in {**used.globals, **used.nonlocals}.items() if _is_fixed(value)}
    return of([thing.__code__, thing.__defaults__, sorted(constants.items())])


def _is_fixed(value: Any) -> bool:
    return isinstance(value, (*PLAIN, tuple)) or inspect.isclass(value) or inspect.isfunction(value)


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
