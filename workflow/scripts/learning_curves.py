"""Learning curves: {experiment}.

By the metric that it is scored on. Lines: medians. Bands: lower to upper quartile. Dots: each run's final
value, with a bar at their median.
"""

from ebrl.plotting.toolkit import (
    MEDIAN,
    SPANS_DECADES,
    FigureData,
    Sheet,
    plot_curves,
    plot_finals,
    plot_levels,
    use_log_scale,
)


def draw(data: FigureData, sheet: Sheet) -> None:
    (experiment,) = data.experiments
    metric = data.setup(experiment).metric
    (above,), (below,) = (
        sheet.panels(1, aspect=0.32),
        sheet.panels(1, aspect=0, labels=5 + 1.5 * len(data.algorithms())),
    )
    plot_curves(data.curves(), x=data.clock(experiment), y=metric, ax=above, **MEDIAN)
    plot_finals(data.finals(), x=metric, ax=below)
    if data.setup(experiment).task == "baird":
        above.set_xlabel("Updates")
    if metric in SPANS_DECADES:  # an optimum of 0 has no place on this scale
        use_log_scale(above)
        use_log_scale(below, "x")
    else:
        plot_levels(data, experiment, metric, above)
        plot_levels(data, experiment, metric, below, upright=True)
