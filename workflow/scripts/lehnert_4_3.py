"""Acrobot (after Lehnert, Fig. 4.3).

The task follows the author's code. Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run.
Episode lengths are those of training, averaged between evaluations, on a logarithmic scale.
"""

from ebrl.plotting.toolkit import FigureData, Sheet
from ebrl.replication.captions import beside, summaries
from ebrl.replication.lehnert.panels import control_rows

STATED, TUNED = "acrobot_author_stated", "acrobot_author"


def draw(data: FigureData, sheet: Sheet) -> None:
    source = data.rows("source", STATED)
    ours = summaries(data.finals(STATED), "episode_length").sort_values()
    theirs = summaries(source[source.episode > 0.9 * source.episode.max()], "episode_length")
    sheet.lead(
        f"At the stated settings, the mean episode lengths in the last tenth are {beside(ours, theirs, 'logs')}."
    )
    control_rows(data, sheet, {STATED: "Stated settings", TUNED: "Tuned settings"})
