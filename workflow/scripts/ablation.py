"""Ablations: {experiment}.

First panel of each pair: the final score against the value that is varied, with its 95% interval, and a dot for each
run; distant levels are left out. Second panel: the median curves in the same colours. Black is the main experiment,
to which the second panel's levels belong.
"""

import textwrap

import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from ebrl.plotting.toolkit import (
    MEDIAN,
    SPANS_DECADES,
    FigureData,
    Sheet,
    label_of,
    levels_of,
    plot_curves,
    plot_levels,
    use_log_scale,
    verbatim,
)

LABEL_CHARACTERS = 48  # across a panel
NEAR = 1.5  # in ranges of the scores; a level that is farther off would squeeze the intervals out of sight


def draw(data: FigureData, sheet: Sheet) -> None:
    summary, main = data.rows("summary"), data.experiments[0]
    metric = data.setup(main).metric
    sheet.note(f"The final score is the {summary.statistic.iloc[0]} over the runs.")
    for algorithm, rows in summary.groupby("algorithm", sort=False):
        variants = rows[rows.experiment != main]
        # The keys that have only one value each share a pair of panels.
        groups = variants.varied.where(variants.varied.duplicated(keep=False), "")
        for _, group in variants.groupby(groups, sort=False):
            shown = pd.concat([rows[rows.experiment == main], group], ignore_index=True)
            colours = ["black", *sns.color_palette("blend:#2a6fdb,#1a9632,#e68a00,#c2185b", len(group))]
            left, right = sheet.panels(2, aspect=0.42, least=25)
            draw_scores(data, shown, metric, colours, left)
            draw_curves(data, shown, metric, colours, right)
            left.set_title(label_of(algorithm))
            if metric in SPANS_DECADES:
                use_log_scale(left)
                use_log_scale(right)
            else:
                draw_levels(data, shown, metric, left, right)


def draw_scores(data: FigureData, shown: pd.DataFrame, metric: str, colours: list, axes: Axes) -> None:
    for place, (row, colour) in enumerate(zip(shown.itertuples(), colours, strict=True)):
        scores = data.finals(row.experiment, algorithms=[row.algorithm])[metric]
        axes.plot([place + 0.15] * len(scores), scores, ".", color=colour, alpha=0.35, markeredgewidth=0)
        axes.plot([place, place], [row.ci_low, row.ci_high], "_-", color=colour)
        axes.plot(place, row.score, "o", color=colour)
    variants = shown.iloc[1:]
    if variants.varied.nunique() == 1:
        usual, name = variants.main_value.iloc[0], verbatim(variants.varied.iloc[0])
        labels = ["main" if pd.isna(usual) else f"main ({usual})", *variants.value]
        axes.plot(variants.score, color="0.6", zorder=1)
    else:
        labels, name = ["main", *(variants.varied.str.replace("_", " ") + " = " + variants.value)], ""
    width = max(LABEL_CHARACTERS // len(labels), 1)
    is_crowded = width < max(len(word) for label in labels for word in label.split())
    width = 20 if is_crowded else width
    labels = [verbatim(textwrap.fill(label, width, max_lines=4, placeholder="…")) for label in labels]
    axes.set_xticks(range(len(labels)), labels, rotation=90 if is_crowded else 0)
    axes.set(xlabel=name, ylabel=metric, xlim=(-0.5, len(labels) - 0.5))


def draw_curves(data: FigureData, shown: pd.DataFrame, metric: str, colours: list, axes: Axes) -> None:
    runs = data.curves(*shown.experiment, algorithms=[shown.algorithm.iloc[0]])
    look = {"hue": runs.experiment, "hue_order": list(shown.experiment), "palette": colours, "legend": False}
    plain = {"style": None, "size": None, "markers": False, "dashes": False, "errorbar": None}
    plot_curves(runs, x=data.clock(shown.experiment[0]), y=metric, ax=axes, **look, **MEDIAN | plain)


def draw_levels(data: FigureData, shown: pd.DataFrame, metric: str, left: Axes, right: Axes) -> None:
    """A task's option can move the optimum and the baselines, so each value has its own stretch of them."""
    main = shown.experiment[0]
    baselines = {name: level for name, level in levels_of(data, main, metric).items() if level.is_baseline}
    low, high = left.get_ylim()
    reach = NEAR * (high - low)
    for place, experiment in enumerate(shown.experiment):
        for level in (baselines | levels_of(data, experiment, metric)).values():
            if low - reach <= level.value <= high + reach:
                left.plot([place - 0.5, place + 0.5], [level.value] * 2, **level.look)
    plot_levels(data, main, metric, right)
