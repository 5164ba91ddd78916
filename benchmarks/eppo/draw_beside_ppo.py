"""Draws what beside_ppo.py measured, and writes its table into docs/eppo.md. It needs no PyTorch."""

from pathlib import Path

import matplotlib.style
import pandas as pd
import seaborn as sns

from ebrl.plotting.caption import Caption
from ebrl.plotting.looks import colour_of
from ebrl.plotting.saving import save
from ebrl.plotting.style import Style
from ebrl.plotting.toolkit import MEAN_AND_RANGE, Sheet, label_of
from ebrl.report.markers import fill_in

LEARNERS = {  # label, colour and marker
    "eppo": (label_of("eppo"), colour_of("eppo"), "P"),
    "ppo": ("PPO, defaults", "#b8860b", "o"),
    "zoo": ("PPO, RL Zoo's settings", "#8c1d40", "s"),
}
TITLE = "EPPO beside Stable-Baselines3"
NOTES = (
    "Mean return of the stochastic policy, against steps and against CPU seconds of training. Lines: medians of {} "
    "seeds. Bands: the lowest to the highest. Each point of EPPO is a run of its own; PPO's are pauses in one run. "
    "On Taxi and Assignment, PPO is MaskablePPO. EPPO's defaults were tuned on these tasks, and PPO's were not."
)


def draw(runs: pd.DataFrame, sheet: Sheet) -> None:
    labels, colours, markers = zip(*LEARNERS.values(), strict=True)
    look = {"hue": "label", "style": "label", "hue_order": labels, "style_order": labels, "dashes": False}
    look |= {"palette": list(colours), "markers": list(markers), "markeredgewidth": 0, "err_kws": {"linewidth": 0}}
    look |= MEAN_AND_RANGE | {"estimator": "median"}
    costs = runs.groupby(["task", "learner", "length"])[["steps", "cpu_seconds"]].transform("median")
    runs = runs.assign(step=costs.steps, seconds=costs.cpu_seconds, label=[LEARNERS[each][0] for each in runs.learner])
    panels = iter(sheet.panels(2 * runs.task.nunique(), 4, aspect=0.45, labels=5, least=12))
    for (task, rows), by_steps, by_seconds in zip(runs.groupby("task", sort=False), panels, panels, strict=True):
        sns.lineplot(rows, x="step", y="episode_return", **look, ax=by_steps)
        sns.lineplot(rows, x="seconds", y="episode_return", **look, ax=by_seconds)
        by_steps.set(title=task, ylabel="Return")
        by_steps.tick_params("x", labelsize="x-small")
        by_seconds.set(xscale="log", xlim=(0.02, 200), xticks=[0.1, 1, 10, 100], xlabel="CPU seconds", ylabel="")
        by_seconds.xaxis.set_major_formatter("{x:g}")
        by_seconds.tick_params(labelleft=False)


def table(runs: pd.DataFrame) -> str:
    """Of the longest runs."""
    lines = [
        "| task | `eppo` | PPO | Zoo's PPO | steps per CPU second: `eppo` | times PPO's | times the Zoo's |",
        "|---" * 7 + "|",
    ]
    last = runs[runs.length == runs.groupby("task").length.transform("max")]
    for task, rows in last.groupby("task", sort=False):
        returns = rows.groupby("learner").episode_return.agg(["median", "min"])
        speeds = (rows.steps / rows.cpu_seconds).groupby(rows.learner).median()
        cells = ["{:.4g} ({:.4g})".format(*returns.loc[each]) if each in speeds else "" for each in LEARNERS]
        ratios = [f"{speeds.eppo / speeds[each]:.1f}" if each in speeds else "" for each in ("ppo", "zoo")]
        lines.append("| " + " | ".join([str(task), *cells, f"{round(speeds.eppo, -3):,.0f}", *ratios]) + " |")
    return "\n".join(lines)


if __name__ == "__main__":
    measured, style = pd.read_csv("paper_tables/beside_ppo.csv"), Style.read(Path("config/figures.yaml"))
    with matplotlib.style.context(["default", style.settings()]):
        page = Sheet(style.width)
        draw(measured, page)
        page.finish()
        caption = Caption(TITLE, NOTES.format(measured.seed.nunique()), miniature=False)
        save(page, caption, style, Path("figures/extra/beside_ppo.png"))
    fill_in(Path("docs/eppo.md"), {"beside_ppo": table(measured)})
