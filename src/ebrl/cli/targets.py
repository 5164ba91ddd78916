"""Names for a command's output files, which never replace a file unasked."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files of the same name.")]


def free_names(chosen: Path | None, default: Path, suffixes: Sequence[str], overwrite: bool) -> list[Path]:
    """One file per suffix. A taken name is refused if it was chosen, and numbered if it is the default."""
    stem = chosen or default
    stem = stem.with_suffix("") if stem.suffix in suffixes else stem
    for number in count(1):
        files = [Path(f"{stem}{f'_{number}' if number > 1 else ''}{suffix}") for suffix in suffixes]
        taken = [file for file in files if file.exists()]
        if overwrite or not taken:
            break
        if chosen:
            raise ValueError(f"{taken[0]} exists: choose another --out, or add --overwrite")
    return files
