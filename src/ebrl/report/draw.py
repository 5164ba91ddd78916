"""Draws a figure from its script and its CSV.

A script defines `draw(data, sheet)`, and its docstring begins the caption.
"""

import runpy
from pathlib import Path

import matplotlib.style
import numpy as np

from ebrl.plotting.caption import caption_of
from ebrl.plotting.glossary import EMPTY, Glossary
from ebrl.plotting.saving import mark_as_miniature, save
from ebrl.plotting.style import Style
from ebrl.plotting.toolkit import FigureData, Sheet


def draw(script: str, data_file: str, style_file: str, *targets: str, glossary: Glossary = EMPTY) -> Sheet:
    """Runs the script on the data, and writes either all of the targets or, if anything fails, none."""
    data = FigureData.read(Path(data_file), glossary)
    style = Style.read(Path(style_file))
    names = runpy.run_path(script)
    if "draw" not in names:
        raise ValueError(f"{script} must define draw(data, sheet)")
    np.random.seed(0)  # seaborn's jitter comes from NumPy's global generator
    # Starting from the defaults keeps a user's matplotlibrc out of the published figures.
    with matplotlib.style.context(["default", style.settings()]):
        sheet = Sheet(style.width)
        names["draw"](data, sheet)
        sheet.finish()
        caption = caption_of(names["__doc__"] or Path(script).stem, sheet.notes, data, sheet.leads)
        if caption.miniature:
            mark_as_miniature(sheet.figure)
        save(sheet, caption, style, *map(Path, targets))
    return sheet
