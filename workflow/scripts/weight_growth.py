"""Growth of the policy's weights.

The largest weight at every second evaluation, on a logarithmic scale. Lines: medians. Bands: lower to upper quartile.
"""

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, plot_curves, use_log_scale
from ebrl.replication.glossary import PAPER_TASKS


def draw(data: FigureData, sheet: Sheet) -> None:
    for axes, (experiment, title) in zip(sheet.panels(len(PAPER_TASKS), 3), PAPER_TASKS.items(), strict=True):
        plot_curves(data.curves(experiment), x="step", y="max_abs_theta", ax=axes, **MEDIAN)
        use_log_scale(axes)
        axes.set_title(title)
