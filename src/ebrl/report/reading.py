"""How the notebooks read the published tables: every number that they show goes through here."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import pandas as pd
from IPython.display import Markdown

from ebrl.report.claims.table import readable

TABLES = Path("../paper_tables")


def say(text: str) -> Markdown:
    return Markdown(" ".join(text.split()))  # type: ignore[no-untyped-call]


def show(frame: pd.DataFrame) -> Markdown:
    return Markdown(frame.to_markdown(index=False, disable_numparse=True))  # type: ignore[no-untyped-call]


@cache
def table(name: str) -> pd.DataFrame:
    """A table of paper_tables/, followed by its rows for the studies if it has any."""
    files = [file for file in (TABLES / f"{name}.csv", TABLES / "extra" / f"{name}.csv") if file.exists()]
    text = dict.fromkeys(("experiment", "algorithm"), str) | ({"value": str} if name == "best_settings" else {})
    if not files:
        raise FileNotFoundError(f"there is no {TABLES / name}.csv: a notebook runs in its own folder, notebooks/")
    parts = [pd.read_csv(file, dtype=text, keep_default_na=False, na_values=[""], low_memory=False) for file in files]
    return pd.concat(parts, ignore_index=True)


def run_notice() -> Markdown:
    if "miniature run" in (TABLES / "claims.md").read_text(encoding="utf-8"):
        return say("**These numbers come from a miniature run and mean nothing. The prose describes the full run.**")
    return say("*Numbers and tables below are read from `paper_tables/`; brackets hold 95% intervals over runs.*")


def result(experiment: str, algorithm: str, metric: str, column: str = "mean") -> float:
    """One cell of final_performance.csv."""
    rows = table("final_performance").set_index(["experiment", "algorithm", "metric"])
    return float(rows[column].get((experiment, algorithm, metric), float("nan")))


def reference(experiment: str, metric: str = "reward_per_step") -> float:
    """The value of the best fixed-role policy, or of the best independent bits."""
    return float(table("reference_values").set_index(["experiment", "metric"]).value[experiment, metric])


def estimate(claim: str) -> float:
    """Of the comparison that decides the claim."""
    return float(table("claims").set_index("id").estimate.get(claim, float("nan")))


def performance(experiments: Sequence[str], metric: str, metrics: Mapping[str, str] | None = None) -> Markdown:
    """Mean, interval and median of each algorithm. `metrics` names another metric for some experiments."""
    rows = []
    for experiment in experiments:
        name, final = (metrics or {}).get(experiment, metric), table("final_performance")
        chosen = final[(final.experiment == experiment) & (final.metric == name)]
        for row in chosen.itertuples():
            interval = f" [{row.ci_low:.4g}, {row.ci_high:.4g}]" if pd.notna(row.ci_low) else ""
            mean = f"{row.mean:.4g}{interval}" if pd.notna(row.mean) else ""
            best = f"{row.optimum:.4g}" if pd.notna(row.optimum) else ""
            rows.append([experiment, row.algorithm, mean, f"{row.median:.4g}", best, row.runs, row.diverged])
    columns = ["experiment", "algorithm", f"mean {metric}", "median", "optimum", "runs", "diverged"]
    frame = pd.DataFrame(rows, columns=columns)
    return show(frame if frame.optimum.any() else frame.drop(columns="optimum"))


def winners(experiments: Sequence[str]) -> Markdown:
    """Each sweep's winner, with a star on values at the edge of their grid, and how firm the choice is."""
    best = table("best_settings")
    rows = []
    for names, group in best[best.experiment.isin(experiments) & best.swept].groupby(
        ["experiment", "algorithm"], sort=False
    ):
        setting = ", ".join(f"{row.parameter} {row.value}" + r"\*" * row.on_grid_edge for row in group.itertuples())
        first = group.iloc[0]
        scores = f"{first.score:.4g}", f"{first.cross_validated_score:.4g}", f"{first.win_share:.0%}"
        rows.append([*names, setting, *scores])
    columns = ["experiment", "algorithm", r"winner (\* on the grid's edge)", "score", "held out", "wins"]
    return show(pd.DataFrame(rows, columns=columns))


def claims(pattern: str = "") -> Markdown:
    """The claims whose id matches the regular expression."""
    every = table("claims")
    return show(readable(every[every.id.str.contains(pattern)]))
