"""Acrobot (after Lehnert, Fig. 4.3).

The task follows the author's code. Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run.
Episode lengths are those of training, averaged between evaluations, on a logarithmic scale.
"""

from ebrl.plotting.toolkit import FigureData, Sheet
from ebrl.replication.lehnert.panels import control_rows


def draw(data: FigureData, sheet: Sheet) -> None:
    control_rows(data, sheet, {"acrobot_author_stated": "Stated settings", "acrobot_author": "Tuned settings"})
