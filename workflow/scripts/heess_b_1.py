"""ESARSA on the stochastic-policy task (after Heess et al., Fig. B.1).

Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run. Each evaluation is a sample, so it
can exceed the optimum by chance.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_algorithm, plot_levels

TASKS = {"stochastic_1": "Task 1", "stochastic_2": "Task 2", "stochastic_3": "Task 3"}


def draw(data: FigureData, sheet: Sheet) -> None:
    for axes, (experiment, title) in zip(sheet.panels(3, aspect=0.6, least=10), TASKS.items(), strict=True):
        runs = data.curves(experiment, algorithms=["esarsa"])
        sns.lineplot(runs, x="step", y="reward_per_step", **by_algorithm(runs), **MEAN, ax=axes)
        plot_levels(data, experiment, "reward_per_step", axes)
        axes.axvline(data.setup(experiment).step, color="0.5", linestyle=":")
        axes.set(title=title, ylabel="reward_per_step" if title == "Task 1" else "")
    scored = data.setup("stochastic_1").step
    sheet.note(f"Fig. 4.1 and the choice of settings use the first {scored:,.0f} actions (upright line).")
