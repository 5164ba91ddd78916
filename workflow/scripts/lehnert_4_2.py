"""Mountain Car (after Lehnert, Fig. 4.2).

The task follows the author's code. Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run.
Episode lengths are those of training, averaged between evaluations, on a logarithmic scale. The top panel ends at the
last episode that the thesis names, where the verdicts compare episode lengths.
"""

from ebrl.plotting.toolkit import FigureData, Sheet, plot_curves, use_log_scale
from ebrl.replication.captions import beside
from ebrl.replication.lehnert.claims.mountain_car import JUDGED_AT
from ebrl.replication.lehnert.panels import control_rows, means_at
from ebrl.replication.overlay import LOGS, plot_source

STATED, TUNED = "mountain_car_author_stated", "mountain_car_author"
LOGS_END = 100


def draw(data: FigureData, sheet: Sheet) -> None:
    runs, source = data.curves(STATED), data.rows("source", STATED)
    times = sorted({JUDGED_AT, LOGS_END, runs.episode.max()}.intersection(runs.episode))
    opening = "At the stated settings, the mean episode lengths at"
    for episode in times:
        ours, theirs = (means_at(rows, "episode_length", "episode", episode) for rows in (runs, source))
        sheet.lead(f"{opening} episode {episode:.0f} are {beside(ours, theirs, 'logs')}.")
        opening = "Those at"
    (axes,) = sheet.panels(1, aspect=0.2)
    plot_curves(runs[runs.episode <= JUDGED_AT], x="episode", y="episode_length", ax=axes)
    plot_source(source, x="episode", y="episode_length", ax=axes, label=LOGS)
    use_log_scale(axes)
    axes.set_title(f"Stated settings, up to episode {JUDGED_AT}")
    control_rows(data, sheet, {STATED: "Stated settings", TUNED: "Tuned settings"})
