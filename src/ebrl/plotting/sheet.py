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
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from ebrl.plotting.axes import tidy

CHARACTER = 0.56  # the mean width of one, in font sizes
OVERHANG = 2  # characters by which a label may be longer than its panel
LAYOUT_STEPS = 2**13  # across the figure: far finer than a pixel


class Band(NamedTuple):
    """Panels that span the sheet."""

    panels: Sequence[Axes]
    rows: int
    columns: int
    by_column: bool
    height: float  # of a row with its labels, in font sizes


class Sheet:
    def __init__(self, width: float) -> None:
        """`width` is in inches."""
        self.figure = Figure(figsize=(width, width), layout="constrained")
        FigureCanvasAgg(self.figure)  # measures text
        self.leads: list[str] = []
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
        self._bands.append(Band(panels, rows, fitted, by_column, aspect * across / fitted + labels))
        return panels

    def lead(self, sentence: str) -> None:
        """Adds a sentence to the start of the caption, to say what the data show."""
        self.leads.append(sentence)

    def note(self, sentence: str) -> None:
        """Adds a sentence to the caption, after the script's docstring."""
        self.notes.append(sentence)

    def finish(self) -> None:
        if not self._bands:  # the caption says why there is nothing to show
            self.panels(1, aspect=0)[0].set_axis_off()
        heights = [band.rows * band.height for band in self._bands]
        grid = self.figure.add_gridspec(len(heights), height_ratios=heights)
        for number, band in enumerate(self._bands):
            cells = grid[number].subgridspec(band.rows, band.columns)
            for place, axes in enumerate(band.panels):
                axes.set_subplotspec(cells[divmod(place, band.rows)[::-1] if band.by_column else place])
                tidy(axes)
        self.figure.set_figheight(sum(heights) * self._font + self._add_legend())
        layout = ConstrainedLayoutEngine()
        layout.execute(self.figure)
        were_wrapped = [_wrap_labels(axes) for axes in self.figure.axes]
        if any(were_wrapped):
            layout.execute(self.figure)
        self.figure.set_layout_engine(None)
        for legend in self.figure.legends:  # so that it stays put when a caption extends the canvas
            legend.set_bbox_to_anchor((0, 0, 1, 1), self.figure.transFigure)
        # The layout solver's last digits differ from one process to the next, and a PDF would show that.
        for axes in self.figure.axes:
            corners = axes.get_position(original=True).get_points()
            axes.set_position(Bbox(np.round(corners * LAYOUT_STEPS) / LAYOUT_STEPS))

    def _add_legend(self) -> float:
        """Replaces the panels' legends by one with as many columns as fit. Returns its height in inches."""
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


def _wrap_labels(axes: Axes) -> bool:
    """Wraps the title and the labels to a little more than the panel's size. Returns whether any has changed."""
    labels = axes.title, axes.xaxis.label, axes.yaxis.label
    before = [label.get_text() for label in labels]
    width, height = axes.get_position(original=True).transformed(axes.figure.transSubfigure).size
    character = CHARACTER * mpl.rcParams["font.size"] * axes.figure.dpi / 72
    for text, length in zip(labels, (width, width, height), strict=True):
        if "$" not in text.get_text():  # a break would spoil mathematics
            lines, most = text.get_text().splitlines(), int(length / character) + OVERHANG
            text.set_text("\n".join(textwrap.fill(line, most, break_long_words=False) for line in lines))
    return before != [label.get_text() for label in labels]
