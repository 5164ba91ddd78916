"""Policy samples on the blocker task.

K and L count the samples in ENATDAC's two score estimates: 1 each in the main experiment, 5 each, or one that is
reused for both. Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their
median. Bars: the median run's cost. The variants run at the settings of all ENATDAC's finalists, as in the verdicts,
which compare means.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_variant, plot_finals, plot_levels
from ebrl.replication.captions import listed

SAMPLES = {"blocker": "main", "blocker_samples_5": "K = L = 5", "blocker_samples_reused": "reused"}


def draw(data: FigureData, sheet: Sheet) -> None:
    ends = {name: data.finals(each, algorithms=["enatdac"]).reward_per_step for each, name in SAMPLES.items()}
    means = (f"{rewards.mean():.3f} ({name})" for name, rewards in ends.items())
    sheet.lead(f"ENATDAC's mean rewards per step end at {listed(means)}.")
    (above,) = sheet.panels(1, aspect=0.28)
    left, right = sheet.panels(2, aspect=0.12, least=25)
    runs, finals = data.curves(*SAMPLES), data.finals(*SAMPLES)
    sns.lineplot(runs, x="step", y="reward_per_step", **by_variant(runs, SAMPLES), **MEDIAN, ax=above)
    plot_levels(data, "blocker", "reward_per_step", above)

    look = by_variant(finals, SAMPLES)
    plot_finals(finals, x="reward_per_step", ax=left, look=look)
    plot_levels(data, "blocker", "reward_per_step", left, upright=True)

    bars = {"y": look["hue"], "hue": look["hue"], "order": look["hue_order"], "palette": look["palette"]}
    sns.barplot(finals, x="policy_samples_per_step", **bars, estimator="median", errorbar=None, saturation=1, ax=right)
    for bar in right.containers:
        right.bar_label(bar, fmt=" %.3g")
    right.set(ylabel="", xmargin=0.15)
