"""Runs a rule's Python job under observation: `python -m ebrl.pipeline.running {-m MODULE | FILE} ARGUMENT ...`."""

import runpy
import sys
from pathlib import Path
from types import ModuleType

from ebrl.pipeline.observing import OBSERVER, portable
from ebrl.pipeline.receipts import leave_notes


def run(*arguments: str) -> None:
    """Runs the module or the file as Python itself would."""
    OBSERVER.start()
    try:
        if arguments[0] == "-m":
            sys.argv = list(arguments[1:])
            sys.modules.pop(arguments[1], None)  # a warm server has imported it
            runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
        else:
            sys.argv = list(arguments)
            # With runpy, a file that the script leaves open could be lost at the exit.
            module = sys.modules["__main__"] = ModuleType("__main__")
            module.__file__ = arguments[0]
            exec(compile(Path(arguments[0]).read_bytes(), arguments[0], "exec"), vars(module))
    except SystemExit as end:
        if end.code:
            raise
    named = {portable(word.split("=", 1)[-1] if word.startswith("-") else word) for word in arguments}
    leave_notes(OBSERVER.read(), OBSERVER.written() & named)


if __name__ == "__main__":
    run(*sys.argv[1:])
