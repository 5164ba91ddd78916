"""Baird's star (after Lehnert, Fig. 4.1).

Solid lines are means of sampled updates, as the author's code runs them, with bands from the lowest to the highest
run. Dashed lines are expected sweeps, as the thesis's text describes, and have nothing random. A line that leaves its
panel goes on rising. The author's logged MSPBE is not drawn, since it comes from inverting a singular matrix.
"""

from ebrl.plotting.toolkit import MEAN_AND_RANGE, FigureData, Sheet, by_algorithm, dashed, plot_curves, use_log_scale
from ebrl.replication.captions import beside, note_runs, summaries
from ebrl.replication.lehnert.panels import means_at, rates
from ebrl.replication.overlay import LOGS, plot_source

ROWS = {
    "Stated settings": ("baird_sampled_stated", "baird_stated"),
    "Tuned settings": ("baird_sampled", "baird"),
}
HEADROOM = 100  # above the sampled runs; a diverging sweep would otherwise flatten them


def draw(data: FigureData, sheet: Sheet) -> None:
    stated = "baird_sampled_stated"
    values, errors = (summaries(data.finals(stated), metric).sort_values() for metric in ("max_abs_q", "mspbe"))
    logged = means_at(data.rows("source"), "max_abs_q", "step", data.setup(stated).step)
    sheet.lead(f"At the stated settings, the mean largest action values end at {beside(values, logged, 'logs')}.")
    sheet.lead(f"The mean MSPBEs end at {beside(errors, logged[:0])}.")
    panels = iter(sheet.panels(2 * len(ROWS), 2))
    for title, (sampled, expected) in ROWS.items():
        sheet.note(rates(data, sampled, title))
        runs, sweeps = data.curves(sampled), data.curves(expected)
        for metric in ("mspbe", "max_abs_q"):
            axes = next(panels)
            plot_curves(runs, x="step", y=metric, ax=axes, **by_algorithm(runs, ", sampled"), **MEAN_AND_RANGE)
            plot_source(data.rows("source", sampled), x="step", y=metric, ax=axes, label=LOGS)
            ceiling = HEADROOM * axes.dataLim.y1
            plot_curves(sweeps, x="step", y=metric, ax=axes, **dashed(sweeps, ", expected"))
            use_log_scale(axes, top=ceiling)
            axes.set(title=title, xlabel="Updates")
    note_runs(data, sheet, source="logs")
