"""Octopus arm, steps to the target (after Heess et al., Fig. B.5).

The runs of Fig. 4.3 under their median, on a logarithmic scale. A run turns one way (dashed) if its final policy turns
the base in the same direction in at least 95% of its evaluation episodes.
"""

import seaborn as sns

from ebrl.plotting.toolkit import (
    FigureData,
    Sheet,
    panel_per_algorithm,
    share_marked,
    thick_line,
    thin_lines,
    use_log_scale,
)


def draw(data: FigureData, sheet: Sheet) -> None:
    for axes, runs in panel_per_algorithm(data, sheet):
        sns.lineplot(
            runs, x="step", y="episode_length", **thin_lines(runs, "one_way", "run that turns one way"), ax=axes
        )
        sns.lineplot(runs, x="step", y="episode_length", **thick_line(runs), estimator="median", ax=axes)
        axes.set_title(f"{axes.get_title()}: {share_marked(runs, 'one_way')} turn one way")
    use_log_scale(axes)  # the good runs differ by a few steps, and the bad ones by hundreds
