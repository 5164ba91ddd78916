"""Gibbs sampling against exact sampling on the octopus arm.

Top: ESARSA. Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their median.
Bottom: the distance between the paper's eq. 4 and the Gibbs sampler's target, exact over all actions, at 8 evenly
spaced states of one episode by each of up to 10 policies, the first that did not diverge. At temperature T = 1 it is
0.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_variant, label_of, plot_finals, plot_levels

SAMPLERS = {"octopus": "Gibbs", "octopus_exact_sampling": "exact"}


def draw(data: FigureData, sheet: Sheet) -> None:
    left, right = sheet.panels(2, aspect=0.3, least=25)
    runs = data.curves(*SAMPLERS, algorithms=["esarsa"])
    sns.lineplot(runs, x="step", y="episode_length", **by_variant(runs, SAMPLERS), **MEDIAN, ax=left)
    finals = data.finals(*SAMPLERS, algorithms=["esarsa"])
    plot_finals(finals, x="episode_length", ax=right, look=by_variant(finals, SAMPLERS))
    plot_levels(data, "octopus", "episode_length", left)
    plot_levels(data, "octopus", "episode_length", right, upright=True)
    left.set_ylim(bottom=0)

    states = data.rows("state")
    if len(states):
        (axes,) = sheet.panels(1, aspect=0.03, labels=9)
        plot_finals(states, x="total_variation", ax=axes)
        temperatures = states.groupby("algorithm", sort=False).temperature.first()
        axes.set_yticks(
            range(len(temperatures)), [f"{label_of(name)}\nT = {t:.3g}" for name, t in temperatures.items()]
        )
        axes.set(xlabel="Total variation from eq. 4", xlim=(-0.02, 1))
