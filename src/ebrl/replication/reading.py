"""How the notebooks read the published tables. Every result that they state goes through here."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import Markdown

from ebrl.config.yaml_files import parse_yaml
from ebrl.plotting.wording import COLUMNS, name_of
from ebrl.replication.stored import read_table
from ebrl.replication.terms import NAMES

TABLES = Path("../paper_tables")  # a notebook runs in its own folder
VERDICTS = ["replicated", "not replicated", "depends on tuning", "inconclusive", "cannot be tested"]
LOWER_IS_BETTER = {"episode_length", "mspbe", "max_abs_q"}
MARKUP = str.maketrans({sign: f"\\{sign}" for sign in "|*$<"})


def say(text: str) -> Markdown:
    """Returns a paragraph."""
    return _markdown(" ".join(text.split()))


def finds(*findings: str, miniature: bool | None = None) -> Markdown:
    """Returns the list with which a notebook opens. Unless told, it learns from the tables if the run is miniature."""
    if miniature is None:
        miniature = "miniature run" in (TABLES / "claims.md").read_text(encoding="utf-8")
    warning = " This is a miniature run, so none of it means anything." if miniature else ""
    items = "".join(f"\n- {' '.join(finding.split())}" for finding in findings)
    return _markdown(f"**What this notebook finds.{warning}**\n{items}")


def show(frame: pd.DataFrame) -> Markdown:
    """Returns a table that wraps its cells, and cuts none off."""
    cells = frame.map(lambda cell: str(cell).translate(MARKUP)).rename(columns=lambda name: name.translate(MARKUP))
    return _markdown(cells.to_markdown(index=False, disable_numparse=True))


def _markdown(text: str) -> Markdown:
    return Markdown(text)  # type: ignore[no-untyped-call]


def number(value: float) -> str:
    """Returns three significant digits, or nothing for a missing value."""
    if math.isnan(value):
        return ""
    text = f"{value:,.0f}" if 99.95 <= abs(value) < 1e6 else f"{value:#.3g}"
    return text.replace("-", "\N{MINUS SIGN}")


def interval(value: float, low: float, high: float) -> str:
    """Returns as much of "value [low, high]" as is known."""
    return number(value) if math.isnan(low) else f"{number(value)} [{number(low)}, {number(high)}]"


def listed(parts: Iterable[str]) -> str:
    """Returns "a, b and c", or "none"."""
    *others, last = list(parts) or ["none"]
    return f"{', '.join(others)} and {last}" if others else last


@cache
def table(name: str) -> pd.DataFrame:
    """Returns a table of paper_tables/, followed by its rows for the studies if it has any."""
    return read_table(TABLES, name)


def _results(experiment: str, metric: str) -> pd.DataFrame:
    final = table("final_performance")
    return final[(final.experiment == experiment) & (final.metric == metric)].set_index("algorithm")


def result(experiment: str, algorithm: str, metric: str, column: str = "mean") -> float:
    """Returns one cell of final_performance.csv."""
    return float(_results(experiment, metric)[column].get(algorithm, math.nan))


def reference(experiment: str, metric: str = "reward_per_step") -> float:
    """Returns the value of the best fixed-role policy, or of the best independent bits."""
    return float(table("reference_values").set_index(["experiment", "metric"]).value[experiment, metric])


def winner(experiment: str, algorithm: str) -> dict[str, Any]:
    """Returns the settings that won a race."""
    settings = table("finalists").query("finalist == 1").set_index(["experiment", "algorithm"]).settings
    return dict(parse_yaml(settings[experiment, algorithm], "finalists.csv"))


def ranking(experiment: str, metric: str) -> str:
    """Returns the algorithms with their means, from the best to the worst."""
    means = _results(experiment, metric)["mean"].dropna().sort_values(ascending=metric in LOWER_IS_BETTER)
    return listed(f"{NAMES.get(str(name), name)} ({number(mean)})" for name, mean in means.items())


def effect(main: str, variant: str, metric: str) -> str:
    """Returns a predicate that says which algorithms a variant harms or helps, so that their intervals part."""
    both = _results(variant, metric).join(_results(main, metric), how="inner", rsuffix="_main")
    lower, higher = both.index[both.ci_high < both.ci_low_main], both.index[both.ci_low > both.ci_high_main]
    helped, harmed = (lower, higher) if metric in LOWER_IS_BETTER else (higher, lower)
    parts = [
        f"{verb} {listed(NAMES.get(name, name) for name in names)}"
        for verb, names in (("harms", harmed), ("helps", helped))
        if len(names)
    ]
    return ", and ".join(parts) or "makes no clear difference"


def performance(experiments: Mapping[str, str], metric: str) -> Markdown:
    """Returns a table of each algorithm's final mean, in experiments that are given with their titles."""
    rows = [
        [title, name_of(str(name)), interval(row["mean"], row.ci_low, row.ci_high), number(row["median"]), _runs(row)]
        for experiment, title in experiments.items()
        for name, row in _results(experiment, metric).iterrows()
    ]
    columns = ["Experiment", "Algorithm", f"{COLUMNS[metric]}: mean [95%]", "Median", "Runs"]
    return show(pd.DataFrame(rows, columns=columns))


def _runs(row: pd.Series) -> str:
    return f"{row.runs} ({row.diverged} diverged)" if row.diverged else str(row.runs)


def winners(experiments: Mapping[str, str]) -> Markdown:
    """Returns a table of each race's winner, with a star on any value past which nothing was tried."""
    best = table("best_settings")
    swept, rows = best[best.experiment.isin(list(experiments)) & best.swept], []
    for (experiment, algorithm), group in swept.groupby(["experiment", "algorithm"], sort=False):
        setting = ", ".join(
            f"`{row.parameter}` {row.value.removesuffix('.0')}{'*' if row.on_grid_edge else ''}"
            for row in group.itertuples()
        )
        first = group.iloc[0]
        scores = number(first.score), number(first.cross_validated_score), f"{first.win_share:.0%}"
        rows.append([experiments[experiment], name_of(algorithm), setting, *scores])
    return show(pd.DataFrame(rows, columns=["Task", "Algorithm", "Winner", "Score", "Held out", "Wins"]))


def _claims(pattern: str) -> pd.DataFrame:
    every = table("claims")
    return every[every.id.str.contains(pattern)]


def tally(chosen: pd.DataFrame | str) -> str:
    """Returns the count of each verdict among these claims, or among those whose id matches a regular expression."""
    counts = (_claims(chosen) if isinstance(chosen, str) else chosen).verdict.value_counts()
    return listed(f"{counts[verdict]} *{verdict}*" for verdict in VERDICTS if verdict in counts)


def verdict(claim: str) -> str:
    """Returns the claim's sentence, followed by its verdict."""
    rows = _claims(f"^{claim}$")
    return "".join(f"“{row.claim.removesuffix('.')}”: **{row.verdict}**." for row in rows.itertuples())


def claims(pattern: str) -> Markdown:
    """Returns a table of the claims whose id matches the regular expression."""
    rows = [
        [
            row.claim,
            row.criterion,
            interval(row.source_value, row.source_ci_low, row.source_ci_high),
            interval(row.estimate, row.ci_low, row.ci_high),
            row.verdict if pd.isna(row.cause) else f"{row.verdict}. Cause: {row.cause}",
        ]
        for row in _claims(pattern).itertuples()
    ]
    return show(pd.DataFrame(rows, columns=["Claim", "Criterion", "In the source", "Ours [95%]", "Verdict"]))
