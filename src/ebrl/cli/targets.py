"""Names for a command's output files, which never replace a file unasked."""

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
        if self.chosen:
            self.chosen.parent.mkdir(parents=True, exist_ok=True)
            for file in self._names(1):
                if file.is_dir() or (file.exists() and not self.overwrite):
                    raise ValueError(f"{file} exists: choose another --out, or add --overwrite")

    def _names(self, number: int) -> list[Path]:
        stem = self.chosen or self.default
        stem = stem.with_suffix("") if stem.suffix in self.suffixes else stem
        return [Path(f"{stem}{f'_{number}' if number > 1 else ''}{suffix}") for suffix in self.suffixes]

    @contextmanager
    def claimed(self) -> Iterator[list[Path]]:
        """Another command may have taken the names during the work. They are then numbered, so nothing is lost."""
        for number in count(1):
            files = self._names(number)
            files[0].parent.mkdir(parents=True, exist_ok=True)
            with ExitStack() as claims:
                try:
                    for file in [] if self.overwrite else files:
                        file.touch(exist_ok=False)
                        claims.callback(_remove_if_empty, file)
                except FileExistsError:
                    continue
                if self.chosen and number > 1:
                    print(f"Warning: {self._names(1)[0]} has appeared in the meantime, and is kept", file=sys.stderr)
                yield files
                return


def _remove_if_empty(file: Path) -> None:
    if not file.stat().st_size:
        file.unlink()
