"""A figure in the making: its panels, and the legend, notes and table of points that drawing adds to."""

import math
import textwrap
from collections.abc import Iterable
from typing import Any

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec

from ebrl.report.plotting.style import looks
from ebrl.report.plotting.wording import RECONSTRUCTED
from ebrl.report.results import Results

Drawing = tuple[Figure, pd.DataFrame]

# In inches. The title, the legend and the notes are added around the panels, which keep their size.
WIDTH, MARGIN, TITLE_HEIGHT, LEGEND_ROW, NOTE_ROW = 9.0, 0.1, 0.36, 0.21, 0.145
LEGEND_CHARACTERS, NOTE_CHARACTERS = 130, 158  # that fit across the width


class Sheet:
    def __init__(self, results: Results, title: str, height: float, seeds: int | None = None) -> None:
        """`seeds` limits the runs that are shown to the first so many."""
        self.results, self.title, self.seeds = results, title, seeds
        self.figure = Figure(figsize=(WIDTH, height), layout="constrained")
        self.looks = looks(algorithm for _, algorithm in results.pairs)
        self.legend: dict[str, Artist] = {}
        self._diverged: dict[tuple[str, str], tuple[int, int]] = {}
        self._notes: dict[str, set[int]] = {}
        self._points: list[pd.DataFrame] = []

    def panels(self, count: int, columns: int, within: SubplotSpec | None = None, **options: Any) -> list[Any]:
        """In reading order, over the whole sheet or `within` one cell of a grid."""
        columns = min(count, columns)
        cell = within or self.cells(1, 1)[0]
        grid = cell.subgridspec(math.ceil(count / columns), columns)
        panels = list(grid.subplots(squeeze=False, **options).flat)
        for unused in panels[count:]:
            unused.remove()
        for axes in panels[:count]:
            axes.tick_params(labelbottom=True, labelleft=True)
        return panels[:count]

    def cells(self, rows: int, columns: int, **ratios: Any) -> list[SubplotSpec]:
        """Parts of the sheet, for panels of different kinds."""
        grid = self.figure.add_gridspec(rows, columns, **ratios)
        return [grid[number] for number in range(rows * columns)]

    def note(self, text: str, runs: int | None = None) -> None:
        """Each text appears once. `{runs}` in it stands for every number of runs that it was given with."""
        self._notes.setdefault(text, set()).update([] if runs is None else [runs])

    def count_diverged(self, experiment: str, algorithm: str, diverged: int, runs: int) -> None:
        self._diverged[experiment, algorithm] = diverged, runs

    def record(self, points: Any, **labels: Any) -> None:
        """Adds what was just drawn to the figure's data."""
        table = pd.DataFrame(points).reset_index(drop=True)
        self._points.append(pd.DataFrame(labels, index=table.index).join(table))

    def finish(self) -> Drawing:
        notes = textwrap.wrap(" ".join(self._sentences()), NOTE_CHARACTERS)
        columns, rows = _legend_shape(self.legend)
        above, below = TITLE_HEIGHT, 2 * MARGIN + rows * LEGEND_ROW + len(notes) * NOTE_ROW
        height = above + self.figure.get_figheight() + below
        self.figure.set_figheight(height)
        self.figure.set_layout_engine("constrained", rect=(0, below / height, 1, 1 - (above + below) / height))

        left = MARGIN / WIDTH
        self.figure.text(left, 1 - MARGIN / height, self.title, va="top", size=11, weight="bold")
        self.figure.text(left, MARGIN / height, "\n".join(notes), size=7.5, color="0.25", linespacing=1.35)
        if self.legend:
            place = (0.5, (below + MARGIN / 3) / height)
            handles, labels = list(self.legend.values()), list(self.legend)
            self.figure.legend(handles, labels, loc="upper center", bbox_to_anchor=place, ncols=columns)
        return self.figure, self._table()

    def _table(self) -> pd.DataFrame:
        if not self._points:
            return pd.DataFrame(columns=["experiment", "algorithm"])
        # Nullable integers, so that seeds and steps are not written as floats where other rows lack them.
        typed = (part.astype(dict.fromkeys(part.select_dtypes("integer"), "Int64")) for part in self._points)
        return pd.concat(typed, ignore_index=True).drop_duplicates()  # several panels may draw one level

    def _sentences(self) -> Iterable[str]:
        for text, counts in self._notes.items():
            yield text.replace("{runs}", " or ".join(map(str, sorted(counts))))
        several = len(self.results.experiments) > 1
        if failures := [
            f"{self.looks[algorithm].label}{f' in {experiment}' * several}, {count} of {runs}"
            for (experiment, algorithm), (count, runs) in self._diverged.items()
            if count
        ]:
            yield f"Diverged runs (not finite, and counted at the worst value): {'; '.join(failures)}."
        elif self._diverged:
            yield "Every run stayed finite."
        tasks = (str(self.results.spec(*pair).protocol["task"]) for pair in self.results.pairs)
        if ours := dict.fromkeys(RECONSTRUCTED[task] for task in tasks if task in RECONSTRUCTED):
            yield f"Our reconstruction: {'; '.join(ours)}."


def _legend_shape(labels: Iterable[str]) -> tuple[int, int]:
    """Columns and rows: as few rows as fit."""
    widths = [len(label) + 9 for label in labels]
    for rows in range(1, len(widths) + 1):
        columns = [max(widths[first : first + rows]) for first in range(0, len(widths), rows)]
        if sum(columns) <= LEGEND_CHARACTERS:
            return len(columns), rows
    return 1, len(widths)
