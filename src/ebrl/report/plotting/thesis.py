"""The thesis's panels: a row for each experiment, under the learning rates that it ran at."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from ebrl.report.plotting.curves import use_log_scale
from ebrl.report.plotting.panels import compare_algorithms
from ebrl.report.plotting.sheet import Sheet

STATED, SWEPT = "The thesis's stated settings", "Our sweep's settings"
RATES = {"alpha": "\N{GREEK SMALL LETTER ALPHA}", "beta": "\N{GREEK SMALL LETTER BETA}"}
NORMS = {"max_abs_q": r"Weight norm $\|\theta\|_\infty$", "theta_l1": r"Weight norm $\|\theta\|_1$"}
TITLE_CHARACTERS = 125
BLOWN_UP = 1e8  # on a linear axis, weights this large would flatten every other curve


def rates(sheet: Sheet, experiment: str, algorithm: str) -> str:
    settings = sheet.results.runs(experiment, algorithm).settings
    values = [f"{letter} = {settings[name]:g}" for name, letter in RATES.items() if name in settings]
    return f"{sheet.looks[algorithm].label} {', '.join(values)}".strip()


def rows(sheet: Sheet, titles: Mapping[str, str], columns: int) -> dict[str, Sequence[Axes]]:
    """The panels of each experiment in `titles`."""
    grid = sheet.figure.add_gridspec(2 * len(titles), columns, height_ratios=(0.001, 1) * len(titles), hspace=0)
    panels: dict[str, Sequence[Axes]] = {}
    for number, (experiment, title) in enumerate(titles.items()):
        used = ";  ".join(rates(sheet, experiment, each) for each in sheet.results.algorithms(experiment))
        # A flat panel across the row holds its title, which would otherwise push the real panels apart.
        heading = sheet.figure.add_subplot(grid[2 * number, :])
        heading.set_axis_off()
        heading.set_title(textwrap.fill(f"{title}:  {used}", TITLE_CHARACTERS), loc="left", pad=0)
        panels[experiment] = [sheet.figure.add_subplot(grid[2 * number + 1, i]) for i in range(columns)]
    return panels


def control_rows(sheet: Sheet, titles: Mapping[str, str]) -> None:
    """Episode length and the two norms of the weights, on Mountain Car or the Acrobot."""
    for experiment, (lengths, *norms) in rows(sheet, titles, 1 + len(NORMS)).items():
        compare_algorithms(sheet, lengths, experiment, "episode_length", levels=False)
        # The lines set the bottom, since a wide band reaches below zero.
        shortest = np.nanmin(np.concatenate([line.get_ydata() for line in lengths.lines]))
        lengths.set_ylim(bottom=0.7 * shortest)
        use_log_scale(lengths)
        for axes, (metric, label) in zip(norms, NORMS.items(), strict=True):
            compare_algorithms(sheet, axes, experiment, metric, levels=False)
            axes.set_ylabel(label)
            if axes.dataLim.y1 > BLOWN_UP:
                use_log_scale(axes)
            else:
                axes.set_ylim(bottom=0)
    sheet.note("Episode lengths are those of training, averaged between evaluations, on a logarithmic scale.")
    runs = [sheet.results.runs(name, each) for name in titles for each in sheet.results.algorithms(name)]
    if any(each.algorithm in ("gq", "pgq") and each.settings["beta"] == 0 for each in runs):
        sheet.note(f"At {RATES['beta']} = 0, GQ and PGQ are Q-learning, and at its rate they hide its curve.")
