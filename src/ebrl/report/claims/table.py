"""The claims as CSV, Markdown and LaTeX."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ebrl.report.claims import heess, lehnert
from ebrl.report.claims.verdicts import WORST_FIRST, Claim, Finding, judge
from ebrl.report.results import NotRun, Results
from ebrl.report.tables import write_csv
from ebrl.storage.writing import write_text

CLAIMS = [*heess.PAPER.claims, *lehnert.THESIS.claims]


def all_comparisons(results: Results, claims: Iterable[Claim]) -> pd.DataFrame:
    """One row per comparison, each claim's deciding one first. A claim whose runs are left out has none."""
    rows = []
    for claim in claims:
        try:
            rows += [(claim.id, claim.source, claim.text, *finding) for finding in judge(claim.comparisons(results))]
        except NotRun as missing:
            print(f"{claim.id} is not judged: it needs {missing.args[0]}")
    return pd.DataFrame(rows, columns=["id", "source", "claim", *Finding._fields])


def deciding_comparisons(comparisons: pd.DataFrame) -> pd.DataFrame:
    claims = comparisons.drop_duplicates("id").copy()
    counts = claims.id.map(comparisons.id.value_counts())
    claims["criterion"] += [f" (the weakest of {count} comparisons)" if count > 1 else "" for count in counts]
    return claims


def readable(claims: pd.DataFrame) -> pd.DataFrame:
    estimates = [f"{row.estimate:.3g} [{row.ci_low:.3g}, {row.ci_high:.3g}]" for row in claims.itertuples()]
    columns = {"Source": claims.source, "Claim": claims.claim, "Criterion": claims.criterion}
    return pd.DataFrame(columns | {"Estimate [95%]": estimates, "Runs": claims.runs, "Verdict": claims.verdict})


def markdown(claims: pd.DataFrame, miniature: bool) -> str:
    counts = ", ".join(f"{(claims.verdict == verdict).sum()} {verdict}" for verdict in reversed(WORST_FIRST))
    warning = "**From a miniature run: these verdicts mean nothing.**\n\n" if miniature else ""
    table = readable(claims).to_markdown(index=False, disable_numparse=True) if len(claims) else ""
    return f"# Claims\n\n{warning}{len(claims)} claims: {counts}.\n\n{table}\n"


def latex(claims: pd.DataFrame) -> str:
    """Needs the packages longtable and booktabs."""
    table = readable(claims)
    lines = [
        " & ".join(re.sub(r"([%&_#$])", r"\\\1", str(cell)) for cell in row) + r" \\"
        for row in [table.columns, *table.to_numpy()]
    ]
    columns = "".join(rf"p{{{width}\linewidth}}" for width in (0.1, 0.24, 0.24, 0.13, 0.04, 0.1))
    head = [rf"\begin{{longtable}}{{{columns}}}", r"\toprule", lines[0], r"\midrule", r"\endhead"]
    return "\n".join([*head, *lines[1:], r"\bottomrule", r"\end{longtable}", ""])


def write_claims(results: Results, csv: Path, as_markdown: Path, as_latex: Path, every_comparison: Path) -> None:
    comparisons = all_comparisons(results, CLAIMS)
    claims = deciding_comparisons(comparisons)
    write_csv(claims, csv)
    write_csv(comparisons.drop(columns=["source", "claim"]), every_comparison)
    for path, text in ((as_markdown, markdown(claims, results.miniature)), (as_latex, latex(claims))):
        write_text(path, text)
