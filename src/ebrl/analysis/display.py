"""How runs show themselves: as a plot, and in a notebook."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ebrl.plotting.curves import plot_curves
from ebrl.plotting.looks import colour_of
from ebrl.plotting.summaries import FAR, median
from ebrl.plotting.wording import label_of, verbatim
from ebrl.storage.html import facts_as_html
from ebrl.training.evaluation import main_metric
from ebrl.training.record import Record


def chosen_metric(runs: Record, metric: str | None) -> str:
    known = [*runs.curves.metrics, *runs.diagnostics.metrics]
    if not known:
        raise ValueError("these runs have no evaluations")
    if metric is not None and metric not in known:
        raise ValueError(f"these runs have no metric {metric!r} (known: {', '.join(known)})")
    return metric or main_metric(known)


def tidy_rows(runs: Record, metric: str) -> pd.DataFrame:
    """As `plot_curves` takes them. A diverged run has no diagnostics, but keeps a row, so that it is counted."""
    source = pd.DataFrame((runs.curves if metric in runs.curves.metrics else runs.diagnostics).columns)
    rows = source[source.metric == metric].rename(columns={"value": metric})
    rows = rows.merge(pd.DataFrame({"seed": runs.seeds}), how="right")
    return rows.assign(algorithm=runs.algorithm, diverged=rows.seed.isin(runs.diverged))


def new_axes() -> Axes:
    from matplotlib import pyplot  # only now, since it chooses a backend

    return pyplot.subplots(figsize=(6, 4), layout="constrained")[1]


def draw_optimum(axes: Axes, runs: Record, metric: str) -> None:
    if metric in (best := runs.optimum()):
        axes.axhline(best[metric], color="black", linestyle="--", linewidth=1, label="optimum")


def plot_runs(runs: Record, metric: str | None, axes: Axes | None) -> Axes:
    metric, unit = chosen_metric(runs, metric), runs.clock
    rows, axes = tidy_rows(runs, metric), axes or new_axes()
    single = rows.pivot(index=unit, columns="seed", values=metric)
    lines = axes.plot(single.where(single.abs() <= FAR), color=colour_of(runs.algorithm), alpha=0.35, linewidth=0.7)
    plot_curves(rows, x=unit, y=metric, ax=axes, estimator=median, errorbar=None)
    lines[0].set_label(f"each of {len(runs.seeds)} runs" if len(runs.seeds) > 1 else "_")
    draw_optimum(axes, runs, metric)
    title = f"{label_of(runs.algorithm)} on {verbatim(runs.task)}"
    if len(runs.seeds) > 1:
        title += ": median"
    axes.set_title(f"{title} ({len(runs.unfinished)} unfinished)" if runs.unfinished else title)
    axes.legend()
    return axes


def final_table(runs: Record) -> pd.DataFrame:
    """Returns a row per seed and a column per metric or diagnostic, with NaN where a run has no final value."""
    return pd.DataFrame(runs.final_values(), runs.seeds)


def summary(runs: Record) -> pd.DataFrame:
    """A row per metric, over the runs' last evaluations."""
    final = final_table(runs)
    with np.errstate(invalid="ignore"):
        table = pd.DataFrame({"median": final.median(), "least": final.min(), "greatest": final.max()})
    return table.assign(optimum=pd.Series(runs.optimum(), dtype=float))


def runs_as_html(runs: Record) -> str:
    facts = {
        "task": runs.task,
        "algorithm": runs.algorithm,
        runs.unit: f"{runs.length:,}",
        "runs": f"{len(runs.planned_seeds)}, of which {len(runs.diverged)} diverged",
    }
    if runs.unfinished:
        facts["unfinished"] = str(len(runs.unfinished))
    at_end = summary(runs).dropna(axis="columns", how="all").to_html(float_format="{:.4g}".format, na_rep="")
    return facts_as_html(facts) + str(at_end)
