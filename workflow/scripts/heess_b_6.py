"""Octopus arm, reward per step (after Heess et al., Fig. B.6).

The runs of Fig. B.5 under their median. A run turns one way (dashed) if its final policy turns the base in the same
direction in at least 95% of its evaluation episodes.
"""

import seaborn as sns

from ebrl.plotting.toolkit import FigureData, Sheet, panel_per_algorithm, share_marked, thick_line, thin_lines


def draw(data: FigureData, sheet: Sheet) -> None:
    for axes, runs in panel_per_algorithm(data, sheet):
        sns.lineplot(
            runs, x="step", y="reward_per_step", **thin_lines(runs, "one_way", "run that turns one way"), ax=axes
        )
        sns.lineplot(runs, x="step", y="reward_per_step", **thick_line(runs), estimator="median", ax=axes)
        axes.set_title(f"{axes.get_title()}: {share_marked(runs, 'one_way')} turn one way")
