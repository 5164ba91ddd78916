"""Follows imports and cimports from some starting points, through our code and the user's, as far as the libraries."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ebrl.kernels.levels import PACKAGE
from ebrl.storage.sources import Source, read_source

SUFFIXES = (".py", ".pyx", ".pxd")
NO_CODE = {"cython", "libc", "cpython", "posix", *sys.stdlib_module_names}


class Closure(NamedTuple):
    files: dict[Path, str]  # and their code
    libraries: dict[str, str]  # and their versions


def closure(starts: Iterable[str | Path]) -> Closure:
    """Starts are files, or the names of modules."""
    found, waiting, seen = Closure({}, {}), list(starts), set()
    for start in waiting:
        if start in seen:
            continue
        seen.add(start)
        if isinstance(start, Path):
            source = _read(start, start.stat().st_mtime_ns)
            found.files[start] = source.code
            waiting += (_absolute(name, start) for name in source.imports)
            waiting += (file for name in source.headers for file in _headers(name, start))
        elif (top := start.partition(".")[0]) == "ebrl":
            waiting += _our_files(PACKAGE, start)
        elif top not in NO_CODE and (spec := _top_spec(top)):
            if version := _library_version(top, spec.origin or next(iter(spec.submodule_search_locations or []), "")):
                found.libraries[top] = version
            else:
                waiting += _user_files(spec, start)
    return found


@cache
def _read(path: Path, _modified: int) -> Source:
    if path.suffix not in (*SUFFIXES, ".h"):  # a user's compiled module
        return Source(path.read_bytes().hex(), [], [])
    # A result depends on its own entry in a catalogue, and on no other.
    return read_source(path, without_tables=path.name == "catalogue.py" and path.is_relative_to(PACKAGE))


def _absolute(name: str, file: Path) -> str:
    if not name.startswith("."):
        return name
    package = file.parents[len(name) - len(name.lstrip(".")) - 1]
    root = package.parent
    while (root / "__init__.py").is_file():
        root = root.parent
    return ".".join([*package.relative_to(root).parts, name.lstrip(".")])


def _headers(name: str, file: Path) -> list[Path]:
    return [path for folder in (file.parent, PACKAGE / "kernels") if (path := folder / name).is_file()][:1]


@cache
def _our_files(package: Path, name: str) -> list[Path]:
    """Our packages' `__init__` files only pass names on, so they count only where a name is taken from one."""
    parts = name.split(".")[1:] or ["exact"]  # what a learner or an environment may use of a bare `import ebrl`
    for count in range(len(parts), 0, -1):
        stem = package.joinpath(*parts[:count])
        candidates = [*(stem.with_suffix(suffix) for suffix in SUFFIXES), stem / "__init__.py"]
        if files := [path for path in candidates if path.is_file()]:
            return files
    return []


def _top_spec(name: str) -> ModuleSpec | None:
    try:
        return find_spec(name)
    except ValueError:  # a module that no import made, such as __main__
        return None


def _user_files(spec: ModuleSpec | None, name: str) -> Iterator[Path]:
    """The module, and the packages on the way to it. Nothing is imported."""
    parts = name.split(".")[1:]
    while spec:
        if spec.has_location and spec.origin and Path(spec.origin).is_file():
            yield Path(spec.origin)
        folders = list(spec.submodule_search_locations or [])
        spec = PathFinder.find_spec(parts.pop(0), folders) if parts and folders else None


@cache
def _library_version(top: str, place: str) -> str | None:
    """None for code that may change without a new version: whatever did not come from a package index."""
    if not {"site-packages", "dist-packages"} & set(Path(place).parts):
        return None
    namesakes = list(metadata.distributions(name=top))[:1]  # usually there is one, which saves a slow search
    libraries = namesakes or [metadata.distribution(name) for name in _providers().get(top, [])]
    if not libraries or any(library.read_text("direct_url.json") for library in libraries):
        return None
    return " ".join(sorted({library.version for library in libraries}))


_providers = cache(metadata.packages_distributions)
