"""What the thesis's figures share: its three panels for a control task, and the rates that each row ran at."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes

from ebrl.plotting.axes import use_log_scale
from ebrl.plotting.curves import plot_curves
from ebrl.plotting.data import FigureData
from ebrl.plotting.levels import plot_levels
from ebrl.plotting.sheet import Sheet
from ebrl.plotting.wording import name_of
from ebrl.replication.captions import note_runs, summaries
from ebrl.replication.overlay import LOGS, plot_source

RATES = {"alpha": "\N{GREEK SMALL LETTER ALPHA}", "beta": "\N{GREEK SMALL LETTER BETA}"}
NORMS = {"max_abs_q": r"Norm $\|\theta\|_\infty$", "theta_l1": r"Norm $\|\theta\|_1$"}
BLOWN_UP = 1e8  # on a linear axis, weights this large would flatten every other curve


def rates(data: FigureData, experiment: str, title: str) -> str:
    """Returns a note for the caption, which gives each algorithm's stated or winning rates."""
    parts = []
    for _, setup in data.rows("setup", experiment).iterrows():
        values = [f"{letter} = {setup[name]:g}" for name, letter in RATES.items() if pd.notna(setup[name])]
        parts.append(f"{name_of(setup.algorithm)} {', '.join(values)}".strip())
    finals = data.finals(experiment)
    whose = ", the winners" if "finalist" in finals and finals.finalist.max() > 1 else ""
    return f"{title}{whose}: {'; '.join(parts)}."


def control_rows(data: FigureData, sheet: Sheet, titles: Mapping[str, str]) -> None:
    """Draws a row for each experiment in `titles`: the episodes' length, and two norms of the weights."""
    panels = iter(sheet.panels(len(titles) * (1 + len(NORMS)), 1 + len(NORMS)))
    for experiment, title in titles.items():
        sheet.note(rates(data, experiment, title))
        axes = next(panels)
        _plot_lengths(data, sheet, experiment, axes)
        axes.set_title(title)
        for metric, label in NORMS.items():
            axes = next(panels)
            plot_curves(data.curves(experiment), x="episode", y=metric, ax=axes)
            axes.set(title=title, ylabel=label)
            if axes.dataLim.y1 > BLOWN_UP:
                use_log_scale(axes)
            else:
                axes.set_ylim(bottom=0)
    note_runs(data, sheet, source="logs")
    if "q_rho" in set(data.rows("source").algorithm):
        sheet.note(f"In those logs Q-learning has {RATES['alpha']} = 0.1, and the two norms are missing.")


def _plot_lengths(data: FigureData, sheet: Sheet, experiment: str, axes: Axes) -> None:
    plot_curves(data.curves(experiment), x="episode", y="episode_length", ax=axes)
    plot_source(data.rows("source", experiment), x="episode", y="episode_length", ax=axes, label=LOGS)
    for algorithm, marks in data.finals(experiment).groupby("algorithm", sort=False).locked:
        if marks.any():
            sheet.note(
                f"There, {marks.sum()} of {name_of(algorithm)}'s {len(marks)} runs lock up, "
                "ending within a tenth of the step limit. The means include them."
            )
    plot_levels(data, experiment, "episode_length", axes)
    use_log_scale(axes)


def means_at(rows: pd.DataFrame, metric: str, clock: str, time: float) -> pd.Series:
    """Returns each algorithm's mean at this time. One whose curves have no point there is left out."""
    return summaries(rows[rows[clock] == time], metric).dropna().sort_values()
