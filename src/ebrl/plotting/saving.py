"""Writes a figure's files, with the same bytes every time. Nothing here needs a display."""

import io
import textwrap
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from ebrl.plotting.caption import MINIATURE_MARK, Caption
from ebrl.plotting.sheet import CHARACTER, Sheet
from ebrl.plotting.style import Style
from ebrl.storage.writing import replacing

NO_DATE: dict[str, dict[str, Any]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
FILM_WIDTH, FILM_COLOURS, FRAME_MILLISECONDS, PAUSE_MILLISECONDS = 800, 64, 100, 1500
TITLE_SIZE, NOTE_SIZE = 1.1, 0.8  # in font sizes


def mark_as_miniature(figure: Figure) -> None:
    box = {"facecolor": "white", "edgecolor": "red", "alpha": 0.7}
    size = 2.7 * figure.get_figwidth()
    figure.text(0.5, 0.55, MINIATURE_MARK, size=size, color="red", rotation=12, ha="center", va="center", bbox=box)


def save(sheet: Sheet, caption: Caption, style: Style, *targets: Path) -> None:
    """Writes what each target's suffix asks for. No target is replaced until all have been drawn."""
    with ExitStack() as stack:
        for target in targets:
            _write(sheet, caption, style, target.suffix[1:], stack.enter_context(replacing(target)))


def _write(sheet: Sheet, caption: Caption, style: Style, kind: str, path: Path) -> None:
    if kind == "txt":
        text = textwrap.fill(caption.notes, 100, break_long_words=False, break_on_hyphens=False)
        path.write_bytes(f"{caption.title}\n\n{text}\n".encode())
        return
    with _captioned(sheet.figure, caption if kind in style.captioned else None) as area:
        if kind == "gif":
            _save_film(sheet, area, path)
        else:
            sheet.figure.savefig(path, format=kind, bbox_inches=area, metadata=NO_DATE.get(kind))


@contextmanager
def _captioned(figure: Figure, caption: Caption | None) -> Iterator[Bbox | None]:
    """Puts the title above the figure and the notes below it, and gives the area of all three."""
    if caption is None:
        yield None
        return
    font, width = mpl.rcParams["font.size"], figure.get_figwidth()
    gap = 0.5 * font / 72

    def write(words: str, y: float, size: float, widening: float, **options: Any) -> Any:
        lines = textwrap.fill(words, int((width - 2 * gap) * 72 / (size * font * CHARACTER * widening)))
        return figure.text(gap / width, y, lines, size=size * font, parse_math=False, **options)

    title = write(caption.title.removesuffix("."), 1, TITLE_SIZE, 1.12, weight="bold", va="bottom")
    notes = write(caption.notes, 0, NOTE_SIZE, 1, color="0.25", va="top")
    top, bottom = title.get_window_extent().y1 / figure.dpi, notes.get_window_extent().y0 / figure.dpi
    yield Bbox.from_extents(0, bottom - gap, width, top + gap)
    title.remove()
    notes.remove()


def _save_film(sheet: Sheet, area: Bbox | None, path: Path) -> None:
    images = []
    for _ in sheet.frames:
        frame = io.BytesIO()
        dpi = FILM_WIDTH / sheet.figure.get_figwidth()
        sheet.figure.savefig(frame, format="tiff", dpi=dpi, bbox_inches=area)  # the quickest: it is not compressed
        images.append(Image.open(frame).convert("RGB"))
    # With one palette for all frames, each stores only the pixels that changed.
    palette = images[-1].quantize(FILM_COLOURS, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [FRAME_MILLISECONDS] * len(rest) + [PAUSE_MILLISECONDS]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
