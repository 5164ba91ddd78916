"""Typesets a document with Typst. The same inputs give the same bytes, and nothing is downloaded."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib
import pandas as pd
import typst

from ebrl.plotting.glossary import EMPTY, Glossary
from ebrl.plotting.saving import save
from ebrl.plotting.style import Style
from ebrl.report.draw import drawing
from ebrl.storage.writing import replacing

# Typst has its own fonts. Matplotlib's add the letters and signs that those lack, and are the same on every machine.
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
FIGURE_STYLE = Style(width=6.7, font_size=8, captioned=())  # as wide as the text in common.typ


class Document:
    """Gathers a document's figures, and then typesets it.

    The template reads all its content from `data.json`. Typst shows a string as it is, so no name can act as markup.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._figures = 0

    def figure(self, script: Path, data_file: Path, glossary: Glossary = EMPTY) -> dict[str, str]:
        """Draws a figure at the document's size, and returns the argument for `captioned` in common.typ."""
        self._figures += 1
        name = f"figure{self._figures}.pdf"
        with drawing(script, data_file, FIGURE_STYLE, glossary) as (sheet, caption):
            save(sheet, caption, FIGURE_STYLE, self._folder / name)
        return {"file": name, "title": caption.title, "notes": caption.notes}

    def drawn_figure(self, picture: Path) -> dict[str, str]:
        """Takes a figure as the workflow drew it, with the caption beside it. Returns the same as `figure`."""
        (self._folder / picture.name).write_bytes(picture.read_bytes())
        title, _, notes = picture.with_suffix(".txt").read_text(encoding="utf-8").partition("\n")
        return {"file": picture.name, "title": title, "notes": " ".join(notes.split())}

    def write(self, template: Path, data: Mapping[str, Any], target: Path) -> None:
        """Writes the PDF. The template may import the other .typ files of its folder."""
        for source in template.parent.glob("[!.]*.typ"):
            (self._folder / source.name).write_bytes(source.read_bytes())
        (self._folder / "data.json").write_bytes(json.dumps(data, allow_nan=False).encode())
        pdf = typst.compile(self._folder / template.name, font_paths=[FONTS], ignore_system_fonts=True)
        assert isinstance(pdf, bytes)
        with replacing(target) as temporary:
            temporary.write_bytes(pdf)


@contextmanager
def new_document() -> Iterator[Document]:
    with TemporaryDirectory() as folder:
        yield Document(Path(folder))


def table_data(cells: pd.DataFrame) -> dict[str, Any]:
    """Returns the argument for `data-table` in common.typ."""
    return {"headings": list(cells.columns), "rows": cells.astype(str).to_numpy().tolist()}
