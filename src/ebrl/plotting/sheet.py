"""The figure that a script draws on: panels that fit the style's width, one legend, and notes for the caption."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from ebrl.plotting.axes import tidy

CHARACTER = 0.56  # the mean width of one, in font sizes
LAYOUT_STEPS = 2**13  # across the figure: far finer than a pixel


class Band(NamedTuple):
    """Panels that span the sheet. Each is `width` by `height` font sizes, with its labels."""

    panels: Sequence[Axes]
    rows: int
    columns: int
    by_column: bool
    width: float
    height: float


class Sheet:
    def __init__(self, width: float) -> None:
        """`width` is in inches."""
        self.figure = Figure(figsize=(width, width), layout="constrained")
        self.canvas = FigureCanvasAgg(self.figure)
        self.notes: list[str] = []
        self.frames: Iterable[object] = [None]  # of a film: taking an item draws the next frame
        self._font = mpl.rcParams["font.size"] / 72
        self._bands: list[Band] = []

    def panels(
        self,
        count: int,
        columns: int | None = None,
        aspect: float = 0.45,
        labels: float = 7,
        least: float = 16,
        share_y: bool = False,
    ) -> list[Axes]:
        """Adds panels below the earlier ones, in one row or in rows of `columns`.

        A panel's height is `aspect` times its width, plus `labels` font sizes. Where it would be narrower than `least`
        font sizes there are fewer columns, and a row of a table of panels runs down a column.
        """
        across, wanted = self.figure.get_figwidth() / self._font, min(count, columns or count)
        rows = math.ceil(count / max(1, min(wanted, int(across / least))))
        fitted = math.ceil(count / rows)
        by_column = count > wanted > fitted
        panels = [self.figure.add_subplot() for _ in range(count)]
        for axes in panels[1:] if share_y else ():
            axes.sharey(panels[0])
        self._bands.append(Band(panels, rows, fitted, by_column, across / fitted, aspect * across / fitted + labels))
        return panels

    def note(self, sentence: str) -> None:
        """For the caption, after the script's docstring."""
        self.notes.append(sentence)

    def finish(self) -> None:
        heights = [band.rows * band.height for band in self._bands] or [1]
        grid = self.figure.add_gridspec(len(heights), height_ratios=heights)
        for number, band in enumerate(self._bands):
            _place(band, grid[number].subgridspec(band.rows, band.columns))
        self.figure.set_figheight(sum(heights) * self._font + self._add_legend())
        self.figure.get_layout_engine().execute(self.figure)  # type: ignore[union-attr]
        self.figure.set_layout_engine("none")
        for legend in self.figure.legends:  # so that it stays put when a caption extends the canvas
            legend.set_bbox_to_anchor((0, 0, 1, 1), self.figure.transFigure)
        # The layout solver's last digits differ from one process to the next, and a PDF would show that.
        for axes in self.figure.axes:
            corners = axes.get_position(original=True).get_points()
            axes.set_position(Bbox(np.round(corners * LAYOUT_STEPS) / LAYOUT_STEPS))

    def _add_legend(self) -> float:
        """Replaces the panels' own, with as many columns as fit. Gives its height in inches."""
        entries: dict[str, Any] = {}
        for axes in self.figure.axes:
            if own := axes.get_legend():
                entries = _labelled(own.legend_handles, [text.get_text() for text in own.texts], entries)
                own.remove()
        for axes in self.figure.axes:
            entries = _labelled(*axes.get_legend_handles_labels(), entries)
        for columns in dict.fromkeys(math.ceil(len(entries) / rows) for rows in range(1, len(entries) + 1)):
            legend = self.figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
            box = legend.get_window_extent().transformed(self.figure.dpi_scale_trans.inverted())
            if box.width <= self.figure.get_figwidth() - self._font or columns == 1:
                return box.height
            legend.remove()
        return 0


def _labelled(handles: Iterable[Any], labels: Iterable[str], earlier: dict[str, Any]) -> dict[str, Any]:
    return earlier | {label: handle for handle, label in zip(handles, labels, strict=True) if label not in earlier}


def _place(band: Band, cells: Any) -> None:
    for number, axes in enumerate(band.panels):
        axes.set_subplotspec(cells[divmod(number, band.rows)[::-1] if band.by_column else number])
        tidy(axes)
        room = {axes.title: band.width - 3, axes.xaxis.label: band.width - 3, axes.yaxis.label: band.height - 3}
        for text, length in room.items():
            if "$" not in text.get_text():  # a break would spoil mathematics
                lines, characters = text.get_text().splitlines(), max(17, int(length / CHARACTER))
                text.set_text("\n".join(textwrap.fill(line, characters, break_long_words=False) for line in lines))
