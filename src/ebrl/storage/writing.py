"""Writes files so that a reader sees all of one or none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ebrl.config.arguments import StrPath, user_path


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yields a temporary name that becomes `path` once the block has succeeded."""
    target = user_path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = target.with_name(f".{target.stem}.{os.getpid()}.partial{target.suffix}")
    try:
        yield temporary
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Refuses, before long work, a place where its result could not be written. Nothing is made."""
    folder = next(each for each in path.absolute().parents if each.exists())
    if path.is_dir():
        raise ValueError(f"{path} is a folder")
    if not (folder.is_dir() and os.access(folder, os.W_OK | os.X_OK)):
        raise ValueError(f"{path} cannot be written, since {folder} is not a folder that you may write to")


def write_text(path: StrPath, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode())
