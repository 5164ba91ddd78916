"""Names for a command's output files, which never replace a file unasked."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files of the same name.")]


@dataclass
class Targets:
    """One file per suffix. Make it before the work, so that a chosen name that is taken is refused at once."""

    chosen: Path | None
    default: Path
    suffixes: Sequence[str]
    overwrite: bool

    def __post_init__(self) -> None:
        from ebrl.config.arguments import user_path
        from ebrl.storage.writing import require_writable

        self.chosen = self.chosen and user_path(self.chosen)
        for file in self._names(1):
            require_writable(file)
            if self.chosen and file.exists() and not self.overwrite:
                raise ValueError(f"{file} exists: choose another --out, or add --overwrite")

    def includes(self, path: Path) -> bool:
        return path.expanduser().resolve() in {file.resolve() for file in self._names(1)}

    def adopt(self, unfinished: Path) -> Path:
        """Gives a file of unfinished work the name of its kind of output. It replaces none, even with --overwrite."""
        with self.claimed(may_overwrite=False) as files:
            return unfinished.replace(files[self.suffixes.index(unfinished.suffix)])

    def while_unfinished(self, suffix: str) -> Path:
        """Returns a name beside the outputs, and of this process alone, for what a kill would otherwise lose."""
        return self._names(1)[0].with_suffix(f".unfinished-{os.getpid()}{suffix}")

    def _names(self, number: int) -> list[Path]:
        stem = self.chosen or self.default
        stem = stem.with_suffix("") if stem.suffix in self.suffixes else stem
        return [Path(f"{stem}{f'_{number}' if number > 1 else ''}{suffix}") for suffix in self.suffixes]

    @contextmanager
    def claimed(self, may_overwrite: bool = True) -> Iterator[list[Path]]:
        """Yields the names, with a number if they are taken, as another command may have done during the work."""
        for number in count(1):
            files = self._names(number)
            files[0].parent.mkdir(parents=True, exist_ok=True)
            with ExitStack() as claims:
                try:
                    for file in [] if self.overwrite and may_overwrite else files:
                        file.touch(exist_ok=False)
                        claims.callback(_remove_if_empty, file)
                except FileExistsError:
                    continue
                if self.chosen and number > 1:
                    print(f"Warning: {self._names(1)[0]} exists, and is kept", file=sys.stderr)
                yield files
                return


def _remove_if_empty(file: Path) -> None:
    if not file.stat().st_size:
        file.unlink()
