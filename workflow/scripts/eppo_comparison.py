"""EPPO, which is ours and not in the paper, beside the paper's learners.

Lines: medians. Bands: lower to upper quartile. With hidden=0 the action's parts are independent, and the other
settings are those that won with the RBM. EPPO explores for three quarters of any run, so the panel by run length has
separate runs, a dot for each, all at the setting that won at 400,000 actions. The blocker's values are samples, so
they can exceed the optimum by chance. The paper's learners are at their winning settings alone, so their values
differ from those of the twelve figures.
"""

import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_algorithm, dashed, plot_levels, use_log_scale
from ebrl.replication.glossary import PAPER_TASKS

LENGTHS = ["eppo_blocker_400k.steps=100000", "eppo_blocker_400k.steps=200000", "eppo_blocker_400k", "eppo_blocker"]


def draw(data: FigureData, sheet: Sheet) -> None:
    blocker, lengths, octopus, *stochastic = sheet.panels(6, 3, aspect=0.75)
    compare(data, "blocker", "eppo_blocker_400k", "reward_per_step", blocker)
    compare(data, "octopus", "eppo_octopus", "episode_length", octopus)
    use_log_scale(octopus)
    for number, axes in enumerate(stochastic, start=1):
        compare(data, f"stochastic_{number}", f"eppo_stochastic_{number}", "exact_reward_per_step", axes)
    draw_lengths(data, lengths)
    arms = data.finals("eppo_octopus").astype({"one_way": bool, "diverged": bool})
    sheet.note(f"On the octopus, {(~(arms.one_way | arms.diverged)).sum()} of EPPO's {len(arms)} runs turn both ways.")


def compare(data: FigureData, task: str, ours: str, metric: str, axes: Axes) -> None:
    runs, independent = data.curves(task, ours), data.curves(f"{ours}.hidden=0")
    runs = runs.sort_values("algorithm", key=lambda names: names != "eppo", kind="stable")  # the first line is widest
    sns.lineplot(runs, x="step", y=metric, **by_algorithm(runs), **MEDIAN, ax=axes)
    look = dashed(independent, ", hidden=0")
    look["palette"] = {label: sns.set_hls_values(colour, l=0.6) for label, colour in look["palette"].items()}
    sns.lineplot(independent, x="step", y=metric, **MEDIAN | look, ax=axes)
    plot_levels(data, task, metric, axes)
    axes.set_title(PAPER_TASKS[task])


def draw_lengths(data: FigureData, axes: Axes) -> None:
    finals = data.finals(*LENGTHS)
    finals = finals.assign(length=finals.experiment.map({name: data.setup(name).step for name in LENGTHS}))
    look = by_algorithm(finals)
    sns.lineplot(finals, x="length", y="reward_per_step", **look, estimator="median", errorbar=None, ax=axes)
    dots = {"hue": look["hue"], "palette": look["palette"], "size": 3, "alpha": 0.5, "legend": False}
    sns.stripplot(finals, x="length", y="reward_per_step", native_scale=True, log_scale=(True, False), **dots, ax=axes)
    plot_levels(data, "eppo_blocker", "reward_per_step", axes)
    axes.set(title="Blocker, by run length", xlabel="Actions in the whole run", xticks=finals.length.unique())
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.xaxis.minorticks_off()
