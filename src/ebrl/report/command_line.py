"""Runs a report job's Typer application, in which an option takes all the values that follow it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

LIST_OPTIONS = ("--from", "--metrics")
ResultFiles = Annotated[list[Path] | None, typer.Option("--from", help="The result files to read.")]


def new_app() -> typer.Typer:
    return typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def call(app: typer.Typer, words: Sequence[str]) -> None:
    """Runs the application.

    Raises:
        ValueError: The words are no valid command line.
    """
    try:
        app(_repeating_options(words), standalone_mode=False)
    except typer.TyperException as error:
        raise ValueError(error.format_message()) from None


def _repeating_options(words: Sequence[str]) -> list[str]:
    """Snakemake writes a list as `--metrics a b`, and Typer reads it as `--metrics a --metrics b`."""
    repeated: list[str] = []
    option = None
    for word in words:
        if word in LIST_OPTIONS:
            option = word
        elif option and not word.startswith("-"):
            repeated += [option, word]
        else:
            option = None
            repeated.append(word)
    return repeated
