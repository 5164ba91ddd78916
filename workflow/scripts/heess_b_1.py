"""ESARSA on the stochastic-policy task (after Heess et al., Fig. B.1).

Lines: means. Bands: ±1 standard deviation, cut at the lowest and the highest run. The paper does not define its
bars, which we take for standard deviations too.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEAN, FigureData, Sheet, by_algorithm, plot_levels
from ebrl.replication.captions import listed, note_runs
from ebrl.replication.overlay import plot_source, sampled
from ebrl.replication.terms import EXACT

TASKS = {"stochastic_1": "Task 1", "stochastic_2": "Task 2", "stochastic_3": "Task 3"}


def draw(data: FigureData, sheet: Sheet) -> None:
    for axes, (experiment, title) in zip(sheet.panels(3, aspect=0.6, least=10), TASKS.items(), strict=True):
        runs = data.curves(experiment, algorithms=["esarsa"])
        sns.lineplot(runs, x="step", y=EXACT, **by_algorithm(runs), **MEAN, ax=axes)
        plot_source(data.rows("source", experiment), x="step", y=EXACT, ax=axes, bars="deviation")
        plot_levels(data, experiment, EXACT, axes)
        axes.axvline(data.setup(experiment).step, color="0.5", linestyle=":")
        axes.set(title=title, ylabel=EXACT if title == "Task 1" else "")
    scored = data.setup("stochastic_1").step
    sheet.note(f"Fig. 4.1 and the choice of settings use the first {scored:,.0f} actions (upright line).")
    gains = listed(f"by {gain(data, experiment)} on {title.lower()}" for experiment, title in TASKS.items())
    sheet.lead(f"Training on after {scored:,.0f} actions changes the mean reward per step {gains}.")
    note_runs(data, sheet)


def gain(data: FigureData, experiment: str) -> str:
    """Returns the change in the mean curve after the scored length, with the paper's in brackets."""
    changes = []
    for series, column in (("curve", EXACT), ("source", sampled(EXACT))):
        means = data.rows(series, experiment).groupby("step")[column].mean().loc[data.setup(experiment).step :]
        if len(means):
            changes.append(f"{means.iloc[-1] - means.iloc[0]:+.2f}")
    return changes[0] + "".join(f" (paper: {change})" for change in changes[1:])
