"""Mountain Car and Acrobot in their textbook variants.

The tuned settings are those that won in the author's variants. Lines: means. Bands: ±1 standard deviation, cut at the
lowest and the highest run. Episode lengths are those of training, averaged between evaluations, on a logarithmic
scale. Every eighth evaluation is drawn.
"""

from ebrl.plotting.toolkit import FigureData, Sheet
from ebrl.replication.lehnert.panels import control_rows

TITLES = {
    "mountain_car_stated": "Mountain Car, stated",
    "mountain_car": "Mountain Car, tuned",
    "acrobot_stated": "Acrobot, stated",
    "acrobot": "Acrobot, tuned",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    control_rows(data, sheet, TITLES)
