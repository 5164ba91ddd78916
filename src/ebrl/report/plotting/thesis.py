"""The thesis's panels: a row for each experiment, under the learning rates that it ran at."""

import textwrap
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes

from ebrl.report.plotting.curves import use_log_scale
from ebrl.report.plotting.panels import compare_algorithms
from ebrl.report.plotting.sheet import NOTE_CHARACTERS, Sheet

STATED, SWEPT = "The thesis's stated settings", "Our sweep's settings"
RATES = {"alpha": "\N{GREEK SMALL LETTER ALPHA}", "beta": "\N{GREEK SMALL LETTER BETA}"}
CONTROL_METRICS = ("episode_length", "max_abs_q", "theta_l1")
BLOWN_UP = 1e8  # on a linear axis, weights this large would flatten every other curve


def rates(sheet: Sheet, experiment: str, algorithm: str) -> str:
    settings = sheet.results.runs(experiment, algorithm).settings
    values = [f"{letter} = {settings[name]:g}" for name, letter in RATES.items() if name in settings]
    return f"{sheet.looks[algorithm].label} {', '.join(values)}".strip()


def rows(sheet: Sheet, titles: Mapping[str, str], columns: int) -> dict[str, Sequence[Axes]]:
    """The panels of each experiment in `titles`."""
    panels = sheet.figure.subplots(len(titles), columns, squeeze=False)
    for (experiment, title), row in zip(titles.items(), panels, strict=True):
        used = ";  ".join(rates(sheet, experiment, each) for each in sheet.results.algorithms(experiment))
        row[0].set_title(textwrap.fill(f"{title}:  {used}", NOTE_CHARACTERS * 4 // 5), loc="left", pad=10)
    return dict(zip(titles, panels, strict=True))


def control_rows(sheet: Sheet, titles: Mapping[str, str]) -> None:
    """Episode length and the two norms of the weights, on Mountain Car or the Acrobot."""
    for experiment, row in rows(sheet, titles, len(CONTROL_METRICS)).items():
        for axes, metric in zip(row, CONTROL_METRICS, strict=True):
            compare_algorithms(sheet, axes, experiment, metric, levels=False)
            if axes.dataLim.y1 > BLOWN_UP:
                use_log_scale(axes)
            else:
                axes.set_ylim(bottom=0)
        row[1].set_ylabel(r"Largest weight, $\|\theta\|_\infty$")
        row[2].set_ylabel(r"Sum of weights' sizes, $\|\theta\|_1$")
    sheet.note("Episode lengths are those of training, averaged between evaluations.")
