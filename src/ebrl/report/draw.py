"""Draws a figure from its script and its CSV.

A script defines `draw(data, sheet)`, and its docstring begins the caption.
"""

import runpy
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import matplotlib.style
import numpy as np

from ebrl.plotting.caption import Caption, caption_of
from ebrl.plotting.glossary import EMPTY, Glossary
from ebrl.plotting.saving import mark_as_miniature, save
from ebrl.plotting.style import Style
from ebrl.plotting.toolkit import FigureData, Sheet


def draw(script: str, data_file: str, style_file: str, *targets: str, glossary: Glossary = EMPTY) -> Sheet:
    """Runs the script on the data, and writes either all of the targets or, if anything fails, none."""
    style = Style.read(Path(style_file))
    with drawing(Path(script), Path(data_file), style, glossary) as (sheet, caption):
        save(sheet, caption, style, *map(Path, targets))
    return sheet


@contextmanager
def drawing(script: Path, data_file: Path, style: Style, glossary: Glossary) -> Iterator[tuple[Sheet, Caption]]:
    """Yields the finished sheet and its caption. Save them within the block, where the style still applies."""
    data = FigureData.read(data_file, glossary)
    names = runpy.run_path(str(script))
    if "draw" not in names:
        raise ValueError(f"{script} must define draw(data, sheet)")
    np.random.seed(0)  # seaborn's jitter comes from NumPy's global generator
    # Starting from the defaults keeps a user's matplotlibrc out of the published figures.
    with matplotlib.style.context(["default", style.settings()]):
        sheet = Sheet(style.width)
        names["draw"](data, sheet)
        sheet.finish()
        caption = caption_of(names["__doc__"] or script.stem, sheet.notes, data, sheet.leads)
        if caption.miniature:
            mark_as_miniature(sheet.figure)
        yield sheet, caption
