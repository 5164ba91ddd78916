# What the figures' rules share, here and in workflow/redraw.smk.

import os
import sys
from pathlib import Path

from ebrl.plotting.style import Style

FIGURE_DATA = TABLES / "figure_data"
SCRIPTS = HOME / "workflow/scripts"
STYLE = Path("config/figures.yaml") if Path("config/figures.yaml").exists() else HOME / "config/figures.yaml"
DRAWING_CODE = code_of("ebrl.report.draw")
DRAW = "python -m ebrl.report.draw {input.script:q} {input.data:q} {input.style:q} {output:q} &> {log:q}"

try:
    FORMATS = list(dict.fromkeys(Style.read(STYLE).formats))
except (ValueError, OSError) as error:
    print(f"Error: {error}", file=sys.stderr, flush=True)
    os._exit(2)  # Snakemake would wrap any exception in a traceback


def figure_files(stem, formats=FORMATS):
    """The picture in each format, and its caption. The first picture joins `snakemake --report`."""
    category = {"heess": "Heess, Silver and Teh", "lehnert": "Lehnert"}.get(stem.name.split("_")[0], "Additions")
    template = (HOME / "workflow/captions/figure.rst").absolute()
    first, *others = (f"{stem}.{suffix}" for suffix in formats)
    return {"pictures": [report(first, caption=str(template), category=category), *others], "caption": f"{stem}.txt"}


def drawing_rules():
    """Those that run a script on a CSV, apart from the one for any experiment."""
    return [each for each in workflow.rules if {"data", "script"} <= set(each.input.keys()) and not each.wildcard_names]


def curve_files(experiment):
    return [FIGURES / "extra" / f"{experiment}_curves.{suffix}" for suffix in (*FORMATS, "txt")]
