"""Fig. 4.1 of the thesis: Baird's star, by sampled updates and by expected sweeps."""

from matplotlib.lines import Line2D

from ebrl.report.plotting.curves import Curves, use_log_scale
from ebrl.report.plotting.panels import SHOWN_SEEDS, compare_algorithms
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.summaries import MEAN_AND_RANGE
from ebrl.report.plotting.thesis import STATED, SWEPT, rows
from ebrl.report.results import Results

TITLES = {"baird_sampled_stated": STATED, "baird_sampled": SWEPT}
SWEEPS = {"baird_sampled_stated": "baird_stated", "baird_sampled": "baird"}
METRICS = ("mspbe", "max_abs_q")
HEADROOM = 100  # above the sampled runs; a diverging sweep would otherwise flatten them


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "Baird's star (after Lehnert, Fig. 4.1)", 5.8, SHOWN_SEEDS)
    for experiment, row in rows(sheet, TITLES, len(METRICS)).items():
        for axes, metric in zip(row, METRICS, strict=True):
            compare_algorithms(sheet, axes, experiment, metric, MEAN_AND_RANGE, levels=False)
            ceiling = HEADROOM * axes.dataLim.y1
            for algorithm in results.algorithms(SWEEPS[experiment]):
                curves = Curves(sheet, SWEEPS[experiment], algorithm, metric)
                look = curves.look._replace(marker="", line="--")
                curves.draw_line(axes, MEAN_AND_RANGE, look, "expected sweeps")
            if 0 < ceiling < axes.dataLim.y1:
                axes.set_ylim(axes.dataLim.minposy / 2, ceiling)
            use_log_scale(axes)
    sheet.legend["expected sweeps"] = Line2D([], [], color="0.3", linestyle="--")
    sheet.note(
        "Solid lines use sampled updates, as the author's code does; dashed ones use expected sweeps, as the "
        "thesis's text says. A line that leaves its panel goes on rising."
    )
    return sheet.finish()
