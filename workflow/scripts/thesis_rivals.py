"""The thesis's algorithms against their nearest rivals.

At the thesis's stated settings, and at tuned ones. Lines: medians. Bands: lower to upper quartile. Every eighth
evaluation is drawn. The tasks follow the author's code. His Q-learning weights each update by an importance ratio and
bootstraps from the target policy; the thesis's Algorithm 3 takes the max.
"""

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, plot_curves, use_log_scale

TASKS = {"baird_sampled": "Baird's star", "mountain_car_author": "Mountain Car", "acrobot_author": "Acrobot"}
RIVALS = [["pgq", "pgq_printed", "greedy_gq"], ["q_rho", "q_max"]]
SETTINGS = {"_stated": "stated", "": "tuned"}


def draw(data: FigureData, sheet: Sheet) -> None:
    groups = [group for group in RIVALS if set(group) & set(data.algorithms())]
    rows = [(group, suffix) for group in groups for suffix in SETTINGS]
    panels = iter(sheet.panels(len(rows) * len(TASKS), len(TASKS)))
    for group, suffix in rows:
        for task, title in TASKS.items():
            axes, experiment = next(panels), task + suffix
            runs = data.curves(experiment, algorithms=group)
            plot_curves(runs, x=data.clock(experiment), y=data.setup(experiment).metric, ax=axes, **MEDIAN)
            use_log_scale(axes)
            axes.set_title(f"{title}, {SETTINGS[suffix]}")
            if task == "baird_sampled":
                axes.set_xlabel("Updates")
