"""The `ebrl` command. Each subcommand imports the library only when it runs, so that help is quick."""

import os
import sys
import warnings

import typer

from ebrl.cli.evaluate import evaluate
from ebrl.cli.listing import list_names
from ebrl.cli.play import play
from ebrl.cli.reproduce import reproduce
from ebrl.cli.train import train
from ebrl.cli.tune import tune

app = typer.Typer(
    help="Energy-based actor-critics (Heess, Silver and Teh, 2012) and PGQ (Lehnert, 2016).",
    epilog="Set EBRL_TRACEBACK=1 to see where an error arose.",
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(context_settings={"ignore_unknown_options": True})(reproduce)
app.command()(train)
app.command()(tune)
app.command()(evaluate)
app.command("list")(list_names)
app.command()(play)


def main(arguments: list[str] | None = None) -> int:
    """Gives the exit status. Any error becomes one line."""
    sys.path.append(os.getcwd())  # for a task of the form module:id
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print("Warning:", message, file=sys.stderr)
            return app(arguments or ["--help"], prog_name="ebrl", standalone_mode=False) or 0
    except SystemExit as ending:  # as SIGTERM raises, once the work is saved
        if not isinstance(ending.code, int):
            raise
        return ending.code
    except Exception as error:
        if os.environ.get("EBRL_TRACEBACK"):
            raise
        print("Error:", *_describe(error).split(), file=sys.stderr)
        return 2 if isinstance(error, typer.TyperException) else 1


def _describe(error: Exception) -> str:
    if isinstance(error, typer.TyperException):
        return error.format_message()
    if isinstance(error, ValueError | OSError):
        return str(error)
    return f"{type(error).__name__}: {error} (EBRL_TRACEBACK=1 shows where)"
