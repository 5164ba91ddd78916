"""Chooses the compiled code to load: never a stale build, and the widest SIMD level that the CPU has."""

import hashlib
import os
from collections.abc import MutableSequence
from functools import cache
from pathlib import Path

from ebrl.kernels import build

PACKAGE = Path(__file__).parents[1]


def source_digest() -> str:
    """The digest that CMakeLists.txt would compile in now."""
    sources = (path.relative_to(PACKAGE) for path in PACKAGE.rglob("*") if path.suffix in {".pyx", ".pxd", ".h"})
    names = sorted(path.as_posix() for path in sources if not any(part.startswith(".") for part in path.parts))
    hashes = (f"{name}:{hashlib.sha256((PACKAGE / name).read_bytes()).hexdigest()};" for name in names)
    return hashlib.sha256("".join(hashes).encode()).hexdigest()


@cache
def simd_level() -> str:
    if build.source_digest() != source_digest():
        raise ImportError("ebrl's Cython or C sources changed after it was compiled: run `make setup`")
    available = build.available_levels()
    level = os.environ.get("EBRL_SIMD") or available[-1]
    if level not in available:
        raise ImportError(f"EBRL_SIMD is {level!r}, but this build and CPU have only: {', '.join(available)}")
    return level


def add_vectorised_modules(package_path: MutableSequence[str]) -> None:
    """Makes the chosen level's build of a subpackage's vectorised modules importable."""
    for folder in list(package_path):
        package_path.append(os.path.join(folder, f"_{simd_level()}"))
