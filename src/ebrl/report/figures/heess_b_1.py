"""Fig. B.1 of the paper: all of ESARSA's longer training on the stochastic-policy tasks."""

from ebrl.report.plotting.curves import Curves
from ebrl.report.plotting.panels import SHOWN_SEEDS
from ebrl.report.plotting.references import draw_level, levels
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.style import BLUE, GREEN, RED, Look
from ebrl.report.results import Results

METRIC = "reward_per_step"
SHARED_OPTIMUM = Look("optimum of tasks 2 and 3", "black")
LOOKS = {
    "stochastic_1": (Look("task 1", RED), Look("optimum of task 1", "black", line="--")),
    "stochastic_2": (Look("task 2", GREEN), SHARED_OPTIMUM),
    "stochastic_3": (Look("task 3", BLUE), SHARED_OPTIMUM),
}


def draw(results: Results) -> Drawing:
    sheet = Sheet(results, "ESARSA on the stochastic-policy task (after Heess et al., Fig. B.1)", 3.8, SHOWN_SEEDS)
    axes = sheet.figure.add_subplot()
    for experiment, (look, _) in LOOKS.items():
        Curves(sheet, experiment, "esarsa", METRIC, whole=True).draw_band(axes, look=look)
    for experiment, (_, look) in LOOKS.items():
        best = levels(results, experiment, METRIC)["optimum"]
        draw_level(sheet, axes, best, look, experiment=experiment, metric=METRIC, series="optimum")
    scored = results.spec("stochastic_1", "esarsa").scored.length
    axes.axvline(scored, color="0.6", linestyle=":", linewidth=1)
    sheet.note(f"Fig. 4.1 and the choice of settings use the first {scored:,} actions (dotted line).")
    return sheet.finish()
