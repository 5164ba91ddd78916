"""Builds release 2 of ebrl, the yardstick for this release's speed, from the repository's history."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMIT = "492e445"


def checkout() -> Path:
    folder = ROOT / "build/release-2"
    if not (folder / ".venv/compiled").exists():
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        subprocess.run(["make", "setup"], cwd=folder, check=True)
    return folder


def python() -> str:
    return str(checkout() / ".venv/bin/python")
