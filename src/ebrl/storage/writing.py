"""Writes files so that a reader sees all of one or none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ebrl.config.arguments import StrPath as StrPath
from ebrl.config.arguments import user_path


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


def write_text(path: StrPath, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(text.encode())
