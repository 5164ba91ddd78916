"""Episode ends and the initial average reward on the blocker task.

In the main experiment, no value follows the goal or the step limit. The others bootstrap through every reset,
bootstrap at the step limit, or start the average reward at 0; ESARSA keeps none. Lines: medians. Bands: lower to upper
quartile. Dots: each run's final value, with a bar at their median. All run at the main winners' settings.
"""

import seaborn as sns

from ebrl.plotting.toolkit import MEDIAN, FigureData, Sheet, by_variant, finals_beside, label_of

CHOICES = {
    "blocker": "main",
    "blocker_bootstrap_reset": "through resets",
    "blocker_bootstrap_truncation": "at the limit",
    "blocker_average_from_zero": "average from 0",
}


def draw(data: FigureData, sheet: Sheet) -> None:
    for algorithm in data.algorithms("blocker"):
        left, right = sheet.panels(2, aspect=0.18, labels=10)
        runs = data.curves(*CHOICES, algorithms=[algorithm])
        sns.lineplot(runs, x="step", y="reward_per_step", **by_variant(runs, CHOICES), **MEDIAN, ax=left)
        finals_beside(data, CHOICES, algorithm, "reward_per_step", left, right)
        left.set_title(label_of(algorithm))
