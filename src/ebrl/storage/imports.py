"""Follows imports and cimports from some starting points, through our code and the user's, as far as the libraries."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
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


def source_of(module: str) -> Path:
    """Returns the file of one of our modules, or of a user's. Raises ValueError if there is no such module."""
    top, *parts = module.split(".")
    spec = None if top == "ebrl" else _top_spec(top)
    if spec and not parts and spec.origin:
        return Path(spec.origin)
    folders = [PACKAGE] if top == "ebrl" else list(map(Path, (spec and spec.submodule_search_locations) or []))
    files = [file for folder in folders for file in _module_files(folder.joinpath(*parts))]
    if not files:
        raise ValueError(f"there is no module {module}")
    return files[0]


def closure(starts: Iterable[str | Path]) -> Closure:
    """Starts are files, or the names of modules."""
    found, waiting, seen = Closure({}, {}), list(starts), set()
    for start in waiting:
        if start in seen:
            continue
        seen.add(start)
        if isinstance(start, Path):
            status = start.stat()
            source = _read(start, status.st_ctime_ns, status.st_size)
            found.files[start] = source.code
            waiting += (each for name in source.imports for each in _located(name, start))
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
def _read(path: Path, _changed: int, _size: int) -> Source:
    # A result depends on its own entry in a catalogue, and on no other.
    return read_source(path, without_tables=path.name == "catalogue.py" and path.is_relative_to(PACKAGE))


def _located(name: str, file: Path) -> Iterable[str | Path]:
    """Finds a relative import by its path, since a folder needs no `__init__.py` to be a package."""
    if not name.startswith("."):
        return [name]
    package = file.absolute().parents[len(name) - len(name.lstrip(".")) - 1]
    return _files_on_the_way(package, name.lstrip(".").split("."))


def _module_files(stem: Path) -> list[Path]:
    candidates = [*(Path(f"{stem}{suffix}") for suffix in (*SUFFIXES, *EXTENSION_SUFFIXES)), stem / "__init__.py"]
    return [path for path in candidates if path.is_file()]


def _files_on_the_way(package: Path, parts: list[str]) -> list[Path]:
    return [file for count in range(len(parts) + 1) for file in _module_files(package.joinpath(*parts[:count]))]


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


def _user_files(spec: ModuleSpec, name: str) -> Iterator[Path]:
    """The module, and the packages on the way to it. Nothing is imported."""
    if spec.has_location and spec.origin and Path(spec.origin).is_file():
        yield Path(spec.origin)
    for folder in spec.submodule_search_locations or []:
        yield from _files_on_the_way(Path(folder), name.split(".")[1:])


@cache
def _library_version(top: str, place: str) -> str | None:
    """None for code that may change without a new version: whatever did not come from a package index."""
    if not {"site-packages", "dist-packages"} & set(Path(place).parts):
        return None
    namesakes = list(metadata.distributions(name=top))[:1]  # usually there is one, which saves a slow search
    libraries = namesakes or [metadata.distribution(name) for name in _providers().get(top, [])]
    if not libraries or any(map(_is_local, libraries)):
        return None
    return " ".join(sorted({library.version for library in libraries}))


def _is_local(library: metadata.Distribution) -> bool:
    """Conda's packages also name the folder that they were built in."""
    return bool(library.read_text("direct_url.json")) and (library.read_text("INSTALLER") or "").strip() != "conda"


_providers = cache(metadata.packages_distributions)
