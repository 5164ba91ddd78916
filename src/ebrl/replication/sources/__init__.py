"""The results that the two works themselves report. README.md in this folder gives their credit and method."""

from pathlib import Path

SOURCE_TABLES = sorted(Path(__file__).parent.glob("*.csv"))
