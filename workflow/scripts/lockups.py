"""Lock-ups on Mountain Car, against the ratio of the two rates.

A run of the author's variant has locked up if its last tenth of episodes averages at least 90% of the step limit.
Bars are exact 95% intervals. The updates keep the sum of theta equal to alpha / beta times the sum of w,
so a small ratio forces w far from 0 as the action values fall.
"""

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.ticker import NullLocator, PercentFormatter

from ebrl.analysis.statistics import share
from ebrl.plotting.looks import colour_of
from ebrl.plotting.toolkit import FigureData, Sheet, name_of

RATIO = r"$\alpha / \beta$"
THESIS_RATIO = 20


def exact_interval(locked: pd.Series) -> tuple[float, float]:
    interval = share(np.array([locked], bool))
    return interval.low, interval.high


def draw(data: FigureData, sheet: Sheet) -> None:
    runs = data.rows("tuning").astype({"locked": float})
    runs = runs.assign(ratio=(runs.alpha / runs.beta).round(6), rate=runs.alpha.map(r"$\alpha$ = {:g}".format))
    algorithms, ratios = data.algorithms(), sorted(set(runs.ratio))
    for axes, algorithm in zip(sheet.panels(len(algorithms), share_y=True), algorithms, strict=True):
        own = runs[runs.algorithm == algorithm]
        sns.lineplot(
            own, x="ratio", y="locked", style="rate", markers=True, color=colour_of(algorithm), errorbar=exact_interval,
            err_style="bars", err_kws={"elinewidth": 0.5, "capsize": 2}, markevery=1, ax=axes,
        )  # fmt: skip
        axes.axvline(THESIS_RATIO, color="0.9", linewidth=7, zorder=0, label="the thesis's ratio")
        axes.set(title=name_of(algorithm), xscale="log", xlabel=RATIO, ylabel="Runs locked up", ylim=(-0.04, 1.04))
        axes.set_xticks(ratios, map("{:g}".format, ratios))
        axes.xaxis.set_minor_locator(NullLocator())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        counts = own.groupby("ratio").locked.agg(["sum", "size"])
        listed = ", ".join(f"{locked:g} of {size:g}" for locked, size in counts.to_numpy())
        sheet.lead(f"From the smallest ratio to the largest, {name_of(algorithm)} locks up in {listed} runs.")
