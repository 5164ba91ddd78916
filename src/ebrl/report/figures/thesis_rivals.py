"""PGQ against its printed form and Greedy-GQ, and the author's Q-learning against the printed one."""

from itertools import product

from ebrl.report.plotting.curves import Curves, use_log_scale
from ebrl.report.plotting.sheet import Drawing, Sheet
from ebrl.report.plotting.summaries import MEDIAN
from ebrl.report.results import Results

TASKS = {
    "Baird's star": ("baird_sampled", "mspbe"),
    "Mountain Car": ("mountain_car_author", "episode_length"),
    "Acrobot": ("acrobot_author", "episode_length"),
}
RIVALS = (("pgq", "pgq_printed", "greedy_gq"), ("q_rho", "q_max"))
SETTINGS = {"stated settings": "_stated", "swept settings": ""}


def draw(results: Results) -> Drawing:
    running = {algorithm for _, algorithm in results.pairs}
    rows = list(product([group for group in RIVALS if running & set(group)], SETTINGS.items()))
    sheet = Sheet(results, "The thesis's algorithms against their nearest rivals", 2.2 * len(rows))
    panels = sheet.panels(len(rows) * len(TASKS), len(TASKS))
    for axes, (row, task) in zip(panels, product(rows, TASKS), strict=True):
        (group, (settings, suffix)), (experiment, metric) = row, TASKS[task]
        for algorithm in group:
            if (experiment + suffix, algorithm) in results.pairs:
                Curves(sheet, experiment + suffix, algorithm, metric).draw_band(axes, MEDIAN)
        use_log_scale(axes)
        axes.set_title(f"{task}, {settings}")
    sheet.note(
        "The tasks follow the author's code. His Q-learning weights each update by an importance ratio and "
        "bootstraps from the target policy; the thesis's Algorithm 3 takes the max."
    )
    return sheet.finish()
