"""How the notebooks read the published tables: every number that they show goes through here."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import Markdown

from ebrl.config.yaml_files import parse_yaml
from ebrl.plotting.wording import COLUMNS, name_of
from ebrl.report.claims.judging import with_interval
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
    return say("*Numbers and tables below are read from `paper_tables/`; brackets hold 95% intervals.*")


def result(experiment: str, algorithm: str, metric: str, column: str = "mean") -> float:
    """One cell of final_performance.csv."""
    rows = table("final_performance").set_index(["experiment", "algorithm", "metric"])
    return float(rows[column].get((experiment, algorithm, metric), float("nan")))


def reference(experiment: str, metric: str = "reward_per_step") -> float:
    """The value of the best fixed-role policy, or of the best independent bits."""
    return float(table("reference_values").set_index(["experiment", "metric"]).value[experiment, metric])


def estimate(claim: str) -> float:
    """Returns the estimate of the comparison that decides the claim."""
    return float(table("claims").set_index("id").estimate.get(claim, float("nan")))


def answer(claim: str) -> str:
    """Returns the claim's verdict, and the estimate that decides it."""
    row = table("claims").set_index("id").loc[claim]
    return f"**{row.verdict}** ({with_interval(row)})"


def winner(experiment: str, algorithm: str) -> dict[str, Any]:
    settings = table("finalists").query("finalist == 1").set_index(["experiment", "algorithm"]).settings
    return dict(parse_yaml(settings[experiment, algorithm], "finalists.csv"))


def runs_of(experiment: str, algorithm: str) -> pd.DataFrame:
    """A row per final run, and a column per metric."""
    scores = table("final_scores")
    return scores[(scores.experiment == experiment) & (scores.algorithm == algorithm)]


def performance(experiments: Mapping[str, str], metric: str) -> Markdown:
    """Mean, interval and median of each algorithm, in experiments that are given with their titles."""
    rows, final = [], table("final_performance")
    for experiment, title in experiments.items():
        for row in final[(final.experiment == experiment) & (final.metric == metric)].itertuples():
            interval = f" [{row.ci_low:.3g}, {row.ci_high:.3g}]" if pd.notna(row.ci_low) else ""
            mean = f"{row.mean:.3g}{interval}" if pd.notna(row.mean) else ""
            best = f"{row.optimum:.3g}" if pd.notna(row.optimum) else ""
            rows.append([title, name_of(row.algorithm), mean, f"{row.median:.3g}", best, row.runs, row.diverged])
    heading = f"{COLUMNS[metric]}: mean".replace("|", r"\|")
    frame = pd.DataFrame(rows, columns=["", "Algorithm", heading, "Median", "Optimum", "Runs", "Diverged"])
    return show(frame if frame.Optimum.any() else frame.drop(columns="Optimum"))


def winners(experiments: Mapping[str, str]) -> Markdown:
    """Each race's winner, with a star on any value past which nothing was tried, and how firm the choice is."""
    best = table("best_settings")
    swept, rows = best[best.experiment.isin(list(experiments)) & best.swept], []
    for (experiment, algorithm), group in swept.groupby(["experiment", "algorithm"], sort=False):
        setting = ", ".join(
            f"`{row.parameter}` {row.value}" + (r"\*" if row.on_grid_edge else "") for row in group.itertuples()
        )
        first = group.iloc[0]
        scores = f"{first.score:.4g}", f"{first.cross_validated_score:.4g}", f"{first.win_share:.0%}"
        rows.append([experiments[experiment], name_of(algorithm), setting, *scores])
    return show(pd.DataFrame(rows, columns=["", "Algorithm", "Winner", "Score", "Held out", "Wins"]))


def claims(pattern: str = "", main: bool | None = None) -> Markdown:
    """The claims whose id matches the regular expression: all, the main ones or the others."""
    every = table("claims")
    return show(
        readable(every[every.id.str.contains(pattern) & every.main.isin([True, False] if main is None else [main])])
    )
