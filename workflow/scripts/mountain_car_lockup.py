"""Does PGQ lock up on Mountain Car?

Single runs under their median, at every second evaluation. A run locks up (dashed) if its last tenth of episodes
averages at least 90% of the step limit.
"""

import seaborn as sns

from ebrl.plotting.toolkit import FigureData, Sheet, plot_levels, share_marked, thick_line, thin_lines, use_log_scale
from ebrl.replication.lehnert.panels import rates

TITLES = {
    "mountain_car_author_stated": "Author's variant, stated",
    "mountain_car_author": "Author's variant, tuned",
    "mountain_car_stated": "Textbook variant, stated",
    "mountain_car": "Textbook variant, tuned",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    panels = sheet.panels(len(TITLES), 2, share_y=True)
    for axes, (experiment, title) in zip(panels, TITLES.items(), strict=True):
        runs = data.curves(experiment, algorithms=["pgq"])
        sns.lineplot(runs, x="episode", y="episode_length", **thin_lines(runs, "locked", "run that locks up"), ax=axes)
        sns.lineplot(runs, x="episode", y="episode_length", **thick_line(runs), estimator="median", ax=axes)
        plot_levels(data, experiment, "episode_length", axes)
        axes.set_title(f"{title}\n{share_marked(runs, 'locked')} lock up")
        sheet.note(rates(data, experiment, title))
    use_log_scale(panels[0])
