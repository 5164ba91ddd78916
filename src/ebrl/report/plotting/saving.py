"""Writes a figure's files, with the same bytes every time. Nothing here needs a display."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from ebrl.report.plotting.style import SETTINGS
from ebrl.report.results import Results
from ebrl.report.tables import write_csv
from ebrl.storage.writing import replacing

MINIATURE_MARK = "miniature run: not a result"
LAYOUT_STEPS = 2**13  # across the figure: far finer than a pixel
FILM_DPI, FILM_COLOURS, FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 110, 64, 100, 1500


class Film(NamedTuple):
    figure: Figure
    frames: Iterable[object]  # taking an item draws the next frame on the figure


def draw_and_save(
    draw: Callable[[Results], tuple[Figure | Film, pd.DataFrame]], results: Results, targets: Sequence[Path]
) -> None:
    """Each target's suffix says what goes into it."""
    # Starting from the defaults keeps a user's matplotlibrc out of the published figures.
    with matplotlib.style.context(["default", SETTINGS]):
        picture, points = draw(results)
        figure = picture.figure if isinstance(picture, Film) else picture
        if results.miniature:
            _mark(figure)
        _fix_layout(figure)
        for target in targets:
            if target.suffix == ".csv":
                write_csv(points, target)
                continue
            with replacing(target) as temporary:
                if isinstance(picture, Film):
                    _save_film(picture, temporary)
                else:
                    figure.savefig(temporary, metadata={"CreationDate": None} if target.suffix == ".pdf" else {})


def _fix_layout(figure: Figure) -> None:
    """The layout solver's last digits differ from one process to the next, and a PDF would show that."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    for axes in figure.axes:
        corners = axes.get_position(original=True).get_points()
        axes.set_position(Bbox(np.round(corners * LAYOUT_STEPS) / LAYOUT_STEPS))


def _mark(figure: Figure) -> None:
    box = {"facecolor": "white", "edgecolor": "red", "alpha": 0.7}
    figure.text(0.5, 0.55, MINIATURE_MARK, size=24, color="red", rotation=12, ha="center", va="center", bbox=box)


def _save_film(film: Film, path: Path) -> None:
    film.figure.set_dpi(FILM_DPI)
    canvas, images = FigureCanvasAgg(film.figure), []
    for _ in film.frames:
        canvas.draw()  # type: ignore[no-untyped-call]
        images.append(Image.fromarray(np.array(canvas.buffer_rgba())).convert("RGB"))  # type: ignore[no-untyped-call]
    # With one palette for all frames, each stores only the pixels that changed.
    palette = images[-1].quantize(FILM_COLOURS, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [FRAME_MILLISECONDS] * len(rest) + [PAUSE_MILLISECONDS]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
