"""The variants of one algorithm, in experiments of which the main one comes first."""

from collections.abc import Mapping

import seaborn as sns
from matplotlib.axes import Axes

from ebrl.plotting.curves import plot_finals
from ebrl.plotting.data import FigureData
from ebrl.plotting.levels import plot_levels
from ebrl.plotting.looks import by_variant
from ebrl.plotting.sheet import Sheet
from ebrl.plotting.summaries import MEDIAN


def finals_beside(
    data: FigureData, variants: Mapping[str, str], algorithm: str, metric: str, left: Axes, right: Axes
) -> None:
    """Completes the curves of an algorithm's variants, on the left, with their final values and the main levels."""
    finals, main = data.finals(*variants, algorithms=[algorithm]), next(iter(variants))
    plot_finals(finals, x=metric, ax=right, look=by_variant(finals, variants))
    plot_levels(data, main, metric, left)
    plot_levels(data, main, metric, right, upright=True)


def panel_per_variant(data: FigureData, sheet: Sheet, variants: Mapping[str, str], metric: str) -> None:
    """Draws each variant against the main one, and then all final values. In one panel the shades would blur."""
    main, *others = variants
    panels = sheet.panels(len(others), aspect=0.3, share_y=True)
    for axes, other in zip(panels, others, strict=True):
        runs, labels = data.curves(main, other), {main: variants[main], other: "as in the panel's title"}
        sns.lineplot(runs, x="step", y=metric, **by_variant(runs, labels), **MEDIAN, ax=axes)
        plot_levels(data, main, metric, axes)
        axes.set_title(variants[other])

    (below,) = sheet.panels(1, aspect=0, labels=4 + 1.8 * len(variants))
    finals = data.finals(*variants)
    look = by_variant(finals, variants)
    own, changed = list(look["palette"].values())[:2]
    look["palette"] = dict.fromkeys(look["palette"], changed) | {variants[main]: own}
    plot_finals(finals, x=metric, ax=below, look=look)
    plot_levels(data, main, metric, below, upright=True)
