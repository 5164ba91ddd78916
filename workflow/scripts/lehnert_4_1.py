"""Baird's star (after Lehnert, Fig. 4.1).

Solid lines are means of sampled updates, as the author's code runs them, with bands from the lowest to the highest
run. Dashed lines are expected sweeps, as the thesis's text describes, and have nothing random. A line that leaves its
panel goes on rising.
"""

from ebrl.plotting.toolkit import MEAN_AND_RANGE, FigureData, Sheet, by_algorithm, dashed, plot_curves, use_log_scale
from ebrl.replication.lehnert.panels import rates

ROWS = {
    "Stated settings": ("baird_sampled_stated", "baird_stated"),
    "Tuned settings": ("baird_sampled", "baird"),
}
HEADROOM = 100  # above the sampled runs; a diverging sweep would otherwise flatten them


def draw(data: FigureData, sheet: Sheet) -> None:
    panels = iter(sheet.panels(2 * len(ROWS), 2))
    for title, (sampled, expected) in ROWS.items():
        sheet.note(rates(data, sampled, title))
        runs, sweeps = data.curves(sampled), data.curves(expected)
        for metric in ("mspbe", "max_abs_q"):
            axes = next(panels)
            plot_curves(runs, x="step", y=metric, ax=axes, **by_algorithm(runs, ", sampled"), **MEAN_AND_RANGE)
            ceiling = HEADROOM * axes.dataLim.y1
            plot_curves(sweeps, x="step", y=metric, ax=axes, **dashed(sweeps, ", expected"))
            use_log_scale(axes, top=ceiling)
            axes.set(title=title, xlabel="Updates")
