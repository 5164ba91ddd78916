"""State features for ENATDAC's critic on the blocker task.

Lines: medians. Bands: lower to upper quartile. Dots: each run's final value, with a bar at their median. Each kind of
feature has its own race. The runs are those of all finalists, as in the verdicts, which compare means. How many
random features are 1 is our choice.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_variant, plot_finals, plot_levels
from ebrl.replication.captions import listed

METRIC = "reward_per_step"
FEATURES = {
    "blocker": "energy-based",
    "blocker_features_raw": "raw state",
    "blocker_features_random_400": "400 random",
    "blocker_features_random_1000": "1000 random",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    """Each kind has a panel of its own beside the main one, since in one panel their shades would blur."""
    means = (f"{data.finals(each)[METRIC].mean():.3f} ({name})" for each, name in FEATURES.items())
    sheet.lead(f"The mean rewards per step end at {listed(means)}.")
    main, *others = FEATURES
    panels = sheet.panels(len(others), aspect=0.3, share_y=True)
    for axes, other in zip(panels, others, strict=True):
        runs, labels = data.curves(main, other), {main: FEATURES[main], other: "as in the panel's title"}
        sns.lineplot(runs, x="step", y=METRIC, **by_variant(runs, labels), **MEDIAN, ax=axes)
        plot_levels(data, main, METRIC, axes)
        axes.set_title(FEATURES[other])

    (below,) = sheet.panels(1, aspect=0, labels=4 + 1.8 * len(FEATURES))
    finals = data.finals(*FEATURES)
    look = by_variant(finals, FEATURES)
    own, changed = list(look["palette"].values())[:2]
    look["palette"] = dict.fromkeys(look["palette"], changed) | {FEATURES[main]: own}
    plot_finals(finals, x=METRIC, ax=below, look=look)
    plot_levels(data, main, METRIC, below, upright=True)
