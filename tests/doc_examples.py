"""Follows a page of the docs as a reader would."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def follow(page, folder):
    """Saves each block that starts with its file's name, and gives the other scripts and the commands."""
    scripts, commands = [], []
    for language, code in re.findall(r"```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL):
        if name := re.match(r"# (\S+\.\w+)\n", code):
            (folder / name[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / name[1]).write_text(code)
        elif language == "python":
            scripts.append(code)
        elif language == "sh":
            commands += map(shlex.split, code.splitlines())
    return scripts, commands
