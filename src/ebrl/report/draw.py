"""The job that draws a figure: `python -m ebrl.report.draw SCRIPT DATA STYLE TARGETS`.

A script defines `draw(data, sheet)`, and its docstring begins the caption.
"""

import runpy
import sys
from pathlib import Path

import matplotlib.style
import numpy as np

from ebrl.pipeline.processes import run_job
from ebrl.plotting.caption import caption_of
from ebrl.plotting.saving import mark_as_miniature, save
from ebrl.plotting.style import Style
from ebrl.plotting.toolkit import FigureData, Sheet


def draw(script: str, data_file: str, style_file: str, *targets: str) -> Sheet:
    data, style, names = FigureData.read(Path(data_file)), Style.read(Path(style_file)), runpy.run_path(script)
    if "draw" not in names:
        raise ValueError(f"{script} must define draw(data, sheet)")
    np.random.seed(0)  # seaborn's jitter comes from NumPy's global generator
    # Starting from the defaults keeps a user's matplotlibrc out of the published figures.
    with matplotlib.style.context(["default", style.settings()]):
        sheet = Sheet(style.width)
        names["draw"](data, sheet)
        sheet.finish()
        caption = caption_of(names["__doc__"] or Path(script).stem, sheet.notes, data)
        if caption.miniature:
            mark_as_miniature(sheet.figure)
        for target in targets:
            save(sheet, caption, style, Path(target))
    return sheet


if __name__ == "__main__":
    run_job(draw, sys.argv[1:])  # type: ignore[arg-type]
